from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Option

from cli import saved
from cli.catalogue import _
from cli.commands import flags
from cli.commands.logs import open_log, seen_game
from cli.terminal.output import say, say_json, tell
from cli.terminal.playing.prompt import has_screen
from cli.terminal.transcript import move_list, transcript
from eventcore import BadInput, History
from eventcore.present import narration, views
from replays.files.address import Address, abandoned_line_in
from replays.live import LiveGame


def replay(
    log: flags.Log,
    json: flags.Json = False,
    legal: Annotated[bool, Option("--legal", help="With --json, add the legal moves.")] = False,
    html: Annotated[Path | None, flags.HTML] = None,
    review: Annotated[
        bool,
        Option("--review", help="With --html, add a chart of each player's chance of winning."),
    ] = False,
    moves: Annotated[
        bool, Option("--moves", help="Print only the moves, for `play --chance manual`.")
    ] = False,
    plain: Annotated[
        bool, Option("--plain", help="Print the whole game, instead of stepping through it.")
    ] = False,
    undone: Annotated[
        bool,
        Option("--undone", help="Also show the abandoned lines: the moves that were taken back."),
    ] = False,
    changes: Annotated[bool, Option("--changes", help="Show what each move changed.")] = False,
    watch: Annotated[
        str | None,
        Option(
            "--watch",
            metavar="FIELD",
            help="List the moves and events that changed this part of the position.",
        ),
    ] = None,
    at: flags.At = None,
    seat: flags.Seat = None,
    everything: flags.All = False,
) -> None:
    """Step through a game, or print it, or make a page of it.

    \b
    Example:
      eventcore replay last
      eventcore replay game.jsonl --html game.html --review
      eventcore replay game.jsonl --watch players.crystals.blue
    """
    if json + moves + plain + bool(html) > 1:
        raise BadInput(_("choose one of --json, --html, --moves and --plain"))
    if (legal and not json) or (review and not html):
        raise BadInput(_("--legal goes with --json, and --review with --html"))
    if watch is not None and (html or moves or undone or changes):
        raise BadInput(_("--watch does not go with --html, --moves, --undone or --changes"))
    start, at = at, at or 0
    with seen_game(log, seat, everything) as history:
        history.require_position(at)
        if review and seat and history.game.has_secrets:
            raise BadInput(_("a review needs the whole game, so it does not go with --seat"))
        if history.header.side is not None and not json:
            tell(narration.whose_side(history), "dim")
        if watch is not None and history.header.side is not None and not json:
            tell(_("To watch what is hidden too, use --all on the whole log."), "dim")
        if watch is not None:
            _say_changes(history, watch, at, json=json, legal=legal)
        elif json:
            for line in views.moves(history, at, with_legal=legal):
                say_json(line)
        elif html:
            _write_page(history, html, review, start)
        elif moves:
            for text in move_list(history):
                say(text)
        elif plain or not has_screen():
            for told in transcript(history, at, undone=undone, changes=changes):
                say(told)
        else:
            from cli.terminal.playing.screen.app import show
            from cli.terminal.playing.tables.recorded import RecordedTable

            table = RecordedTable(history, _opener(log))
            show(table, at=at, undone=undone, changes=changes)


def _opener(log: str) -> Callable[[], LiveGame] | None:
    """Opens the log for a change, unless it names an abandoned line or one game of several."""
    if abandoned_line_in(log) or Address.parse(place := saved.resolve(log)).number is not None:
        return None
    return lambda: LiveGame(open_log(place))


def _say_changes(history: History, field: str, at: int, *, json: bool, legal: bool) -> None:
    from cli.terminal.watching import account, json_lines
    from replays.debug.watch import Watch

    watch = Watch(history, field)
    if json:
        for line in json_lines(watch, at, with_legal=legal):
            say_json(line)
    else:
        for told in account(watch, at):
            say(told)


def _write_page(history: History, path: Path, with_review: bool, at: int | None) -> None:
    from cli.commands.playing.review import reviewed
    from replays.files.disk import write_page
    from replays.page import page

    write_page(path, page(history, reviewed(history) if with_review else None, at))
    say(_("Wrote {path}. Open it in any browser.", path=path))
