"""What a viewer's link lets them do at a table."""

from cli.web.links import WATCH
from cli.web.questions import Question
from cli.web.table import Viewer
from eventcore import History
from eventcore.play import turns


def has_left(viewer: Viewer, whole: History) -> bool:
    """Whether the link's person has resigned, and left their seat to a bot."""
    return not viewer.is_host and bool(viewer.seat) and not turns.is_person(whole, viewer.seat or 0)


def may_change(viewer: Viewer, whole: History) -> bool:
    """Whether the viewer may ask to undo, redo or amend at all."""
    return not (
        viewer.role == WATCH or has_left(viewer, whole) or is_only_the_organisers(viewer, whole)
    )


def is_asked(viewer: Viewer, question: Question) -> bool:
    """The host answers for everybody, since some people may have no screen but the host's."""
    return viewer.is_host or viewer.seat in question.asked


def is_only_the_organisers(viewer: Viewer, whole: History) -> bool:
    """Only the organiser may change a tournament's finished game, since later rounds rest on it."""
    return bool(whole.result and whole.header.tournament) and not viewer.is_host
