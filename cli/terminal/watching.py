"""What `replay --watch` and the viewer say about the field that is being watched."""

import json
from collections.abc import Iterator
from typing import Any

from rich.text import Text

from cli.catalogue import _
from eventcore.present import narration, views
from eventcore.safe_text import printable
from replays.debug.watch import Watch


def account(watch: Watch, start: int) -> Iterator[Text]:
    """The field after move `start`, each later move that changed it, and the field at the end."""
    history = watch.history
    moves = [move for move in history.moves[start:] if move.n in watch.changes]
    yield Text(_("After move {n}:", n=start) if start else _("At the start:"), "bold")
    yield from _values(watch, start)
    for move in moves:
        made = f"{narration.mover(history, move)}: {narration.move_text(history, move)}"
        yield Text.assemble((f"{move.n:>4} ", "dim"), (made, "bold"))
        yield from causes(watch, move.n)
    if not moves:
        yield Text(_("No move has changed it since."), "bold")
        return
    yield Text(
        _.plural("{n} move changed it. Now:", "{n} moves changed it. Now:", len(moves)), "bold"
    )
    yield from _values(watch, len(history.moves))


def causes(watch: Watch, n: int) -> Iterator[Text]:
    """Each event of move `n` that changed the field, and under it what it changed."""
    for change in watch.changes.get(n, ()):
        untold = printable(" ".join(map(repr, change.events)))
        yield Text(f"       {narration.told(watch.history, change.events) or untold}")
        for each in change.differences:
            yield Text(printable(f"         {each.field}: {each.first} -> {each.second}"), "cyan")


def json_lines(watch: Watch, start: int, *, with_legal: bool) -> Iterator[dict[str, Any]]:
    for line in views.moves(watch.history, start, with_legal=with_legal):
        if changes := watch.changes.get(n := line["n"]):
            events = [event for change in changes for event in change.events]
            yield line | {"changed_by": events, "before": watch.at(n - 1), "after": watch.at(n)}


def _values(watch: Watch, n: int) -> Iterator[Text]:
    values = {path: json.dumps(value, ensure_ascii=False) for path, value in watch.at(n).items()}
    for path, value in (values or {watch.field: _("(nothing)")}).items():
        yield Text(printable(f"         {path}: {value}"), "cyan")
