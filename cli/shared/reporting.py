"""What a player who has written a note is told to send."""

from pathlib import Path

from cli import saved
from cli.catalogue import _
from eventcore import BadInput, History
from eventcore.log.reports import shared
from eventcore.log.sides import holds_secrets
from replays import write_log


def what_to_send(whole: History, log: Path, seat: int | None) -> str:
    """For somebody who has the log. If it would show other people's hands, their side is saved."""
    people = sum(player.kind == "person" for player in whole.header.players)
    if not holds_secrets(whole) or people < 2:
        return _send(log)
    if seat:
        return save_report(shared(whole, seat))
    return _(
        "To report a problem, send {log} to the game's maintainers when the game is over. It "
        "holds everybody's secrets.",
        log=log,
    )


def is_given_as_a_side(whole: History) -> bool:
    """Whether a served table keeps the seed back from those who download its log.

    It does until the game is over. The seed of a fork or of a tournament's game is never given,
    because it could give away other games' luck.
    """
    header = whole.header
    return header.side is None and bool(not whole.result or header.origin or header.tournament)


def what_to_download(whole: History, log: Path, *, is_host: bool) -> str:
    """For somebody at a table's page. A host's download would lack the host's notes."""
    is_a_side = is_given_as_a_side(whole) and whole.game.has_secrets
    if is_host and is_a_side:
        return what_to_send(whole, log.absolute(), None)
    told = _(
        "To report a problem, press \u201cSave the log\u201d and send that file to the game's "
        "maintainers."
    )
    return f"{told} {_only_a_side()}" if is_a_side else told


def save_report(history: History) -> str:
    """Keeps a copy of a game whose log the player does not have, or must not send."""
    path = saved.new_log(history.game.name, folder="reports")
    try:
        write_log(path, history)
    except BadInput as error:
        return _("The note is in the game's log, but no copy was saved: {error}", error=error)
    is_a_side = history.game.has_secrets and history.header.side is not None
    return f"{_send(path)} {_only_a_side()}" if is_a_side else _send(path)


def _send(log: Path) -> str:
    return _("To report a problem, send {log} to the game's maintainers.", log=log)


def _only_a_side() -> str:
    return _("It holds only your notes and what you have seen, including your own secrets.")
