"""A recorded game as JSON for other programs. docs/json.md describes each field."""

from collections.abc import Iterator
from typing import Any

from eventcore.log.history import History
from eventcore.present.narration import result_at
from eventcore.rules.values import Result


def position(history: History, n: int) -> dict[str, Any]:
    """The position after move `n`."""
    game, state, result = history.game, history.state_at(n), result_at(history, n)
    return {
        "game": history.header.game,
        "id": history.header.id,
        "players": [player.name for player in history.header.players],
        "moves": n,
        "to_move": None if result else game.to_move(state) or "chance",
        "legal": [] if result else [str(move) for move in game.legal(state)],
        "result": result and _result(result),
        "state": game.view(state),
    }


def _result(result: Result) -> dict[str, Any]:
    scored = {"scores": result.scores, "places": result.places} if result.scores else {}
    return {"kind": result.kind, "winners": result.winners, **scored}


def moves(
    history: History, after: int = 0, *, with_legal: bool = False
) -> Iterator[dict[str, Any]]:
    """Each standing move, and if asked the moves that were legal before it."""
    for move in history.moves[after:]:
        line: dict[str, Any] = {"n": move.n, "by": move.by, "how": move.how, "move": move.move}
        line["events"] = move.events
        if with_legal:
            line["legal"] = [str(each) for each in history.game.legal(history.state_at(move.n - 1))]
        yield line
