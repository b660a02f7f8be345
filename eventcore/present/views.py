"""A recorded game as JSON for other programs. docs/json.md describes each field."""

from collections.abc import Iterator, Sequence
from typing import Any

from eventcore.log.history import History
from eventcore.log.records import MoveRecord
from eventcore.log.sides import seen_legal
from eventcore.present.narration import result_at
from eventcore.rules.notation import legal_fields
from eventcore.rules.teams import team_places
from eventcore.rules.values import Move, Result


def position(history: History, n: int) -> dict[str, Any]:
    """The position after move `n`."""
    game, state, result = history.game, history.state_at(n), result_at(history, n)
    return {
        "game": history.header.game,
        "id": history.header.id,
        "players": [player.name for player in history.header.players],
        **({"teams": history.teams} if history.teams else {}),
        "moves": n,
        "to_move": None if result else game.to_move(state) or "chance",
        "waiting": [] if result else [seat for seat in game.waiting(state) if seat],
        **legal_fields(game, () if result else seen_legal(history, n)),
        "result": result and _result(result, history),
        "state": game.view(state),
    }


def _result(result: Result, history: History) -> dict[str, Any]:
    places = team_places(history.teams, history.places)
    scored = {"scores": result.scores, "places": places} if result.scores else {}
    return {"kind": result.kind, "winners": result.winners, **scored}


def moves(
    history: History, after: int = 0, *, with_legal: bool = False
) -> Iterator[dict[str, Any]]:
    """Each standing move, and if asked the moves that were legal before it."""
    for move in history.moves[after:]:
        line: dict[str, Any] = {"n": move.n, "by": move.by, "how": move.how, "move": move.move}
        line["events"] = move.events
        if with_legal:
            line |= legal_fields(history.game, _legal_before(history, move))
        yield line


def _legal_before(history: History, move: MoveRecord) -> Sequence[Move]:
    if history.header.side is None and move.by != "chance":
        return history.game.legal_for(history.state_at(move.n - 1), move.by)
    return seen_legal(history, move.n - 1)
