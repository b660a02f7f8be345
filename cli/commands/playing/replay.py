import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from cli.catalogue import _
from cli.commands import flags
from cli.commands.logs import seen_game
from cli.terminal.output import say, say_json, tell
from cli.terminal.playing.prompt import can_redraw
from cli.terminal.transcript import move_list, transcript
from eventcore import BadInput, History
from eventcore.present import narration, views
from eventcore.rules.rules import has_secrets


def replay(
    log: flags.Log,
    json: flags.Json = False,
    legal: Annotated[bool, Option("--legal", help="With --json, add the legal moves.")] = False,
    html: Annotated[Path | None, flags.HTML] = None,
    review: Annotated[bool, Option("--review", help="With --html, chart the chances.")] = False,
    moves: Annotated[
        bool, Option("--moves", help="Print only the moves, for `play --chance manual`.")
    ] = False,
    plain: Annotated[bool, Option("--plain", help="Print the moves, even at a terminal.")] = False,
    undone: Annotated[bool, Option("--undone", help="Show the abandoned lines.")] = False,
    changes: Annotated[bool, Option("--changes", help="Show what each move changed.")] = False,
    at: flags.At = None,
    seat: flags.Seat = None,
    everything: flags.All = False,
) -> None:
    """Step through a game, or print it, or make a page of it.

    \b
    Example:
      eventcore replay last
      eventcore replay game.jsonl --html game.html --review
    """
    if json + moves + plain + bool(html) > 1:
        raise BadInput(_("choose one of --json, --html, --moves and --plain"))
    if (legal and not json) or (review and not html):
        raise BadInput(_("--legal goes with --json, and --review with --html"))
    start, at = at, at or 0
    with seen_game(log, seat, everything) as history:
        history.require_position(at)
        if review and seat and has_secrets(history.game):
            raise BadInput(_("a review needs the whole game, so it does not go with --seat"))
        if history.header.side is not None and not json:
            tell(narration.whose_side(history), "dim")
        if json:
            for line in views.moves(history, at, with_legal=legal):
                say_json(line)
        elif html:
            _write_page(history, html, review, start)
        elif moves:
            for text in move_list(history):
                say(text)
        elif plain or not (can_redraw() and sys.stdin and sys.stdin.isatty()):
            for told in transcript(history, at, undone=undone, changes=changes):
                say(told)
        else:
            from cli.terminal.viewer import Viewer

            Viewer(history, at, undone=undone, changes=changes).run()


def _write_page(history: History, path: Path, with_review: bool, at: int | None) -> None:
    from cli.commands.playing.review import reviewed
    from replays.files.disk import write_page
    from replays.page import page

    write_page(path, page(history, reviewed(history) if with_review else None, at))
    say(_("Wrote {path}. Open it in any browser.", path=path))
