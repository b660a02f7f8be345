"""The words for a copy of a finished game, at its own table and at the one it was tried from."""

from cli.catalogue import _
from cli.shared.protocol import Copy
from cli.web.links import Links, Place, Trial
from eventcore import History
from eventcore.present import narration


def on_offer(links: Links, place: Place, role: str, whole: History) -> list[Copy]:
    """Each person's latest copy of the game, for as long as it is over."""
    if not whole.result:
        return []
    found = [(each.trial, each) for each in links.copies_from(place) if each.trial]
    latest = {
        trial.role: Copy(_offer(trial, whole), copy.address(role))
        for trial, copy in sorted(found, key=lambda pair: pair[0].time)
        if trial.game == place.game and role in copy.keys
    }
    return [*latest.values()]


def _offer(trial: Trial, whole: History) -> str:
    name = whole.names[int(trial.role)] if trial.role.isdecimal() else _("The host")
    return _("{name} has begun a copy, to try another move {n}.", name=name, n=trial.n)


def beginning(trial: Trial, history: History) -> str:
    return _(
        "It began at move {n} ({name}), with '{new}' in place of '{old}'.",
        n=trial.n,
        name=history.names[trial.seat],
        new=narration.in_words(history.game, trial.new),
        old=narration.in_words(history.game, trial.old),
    )
