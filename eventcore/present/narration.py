"""A recorded game in words, in the current language."""

from collections.abc import Iterable, Sequence
from typing import Any, Final

from eventcore.language import _, all_of, one_of
from eventcore.log.forfeits import forfeit_reason
from eventcore.log.history import History
from eventcore.log.records import (
    Crash,
    DeclaredResult,
    Hint,
    MoveRecord,
    Note,
    Played,
    Remark,
    Reopened,
    RulesChanged,
)
from eventcore.rules.at_once import waiting_in
from eventcore.rules.game import AnyGame
from eventcore.rules.many import MANY, spread
from eventcore.rules.notation import local_text
from eventcore.rules.values import CHANCE, Event, Move, Result
from eventcore.text import printable

MOVES_LISTED: Final = 8
MOST_LISTED: Final = 60


def told(history: History, events: Iterable[Event]) -> str:
    """Events as sentences on one line."""
    names = history.names
    return printable(" ".join(history.game.narrate(event, names) for event in events))


def mover(history: History, move: MoveRecord) -> str:
    return _("chance") if move.by == "chance" else history.names.get(move.by, "?")


def move_text(history: History, move: MoveRecord) -> str:
    return printable(local_text(history.game, move.move))


def turn_starts(history: History) -> list[int]:
    """The number of moves that stood when each turn began."""
    if marker := history.game.turn_event:
        began = [m.n for m in history.moves if any(type(e) is marker for e in m.events)]
        return [0, *began] if marker in map(type, history.setup_events) or not began else began
    starts, seat = [], None
    for move in history.moves:
        if move.by not in ("chance", seat):
            starts.append(move.n - 1)
            seat = move.by
    return starts or [0]


def result_at(history: History, n: int) -> Result | None:
    state: Any = history.state_at(n)
    return history.result if n == len(history.moves) else state.result


def standing(history: History, n: int) -> str:
    """Whose move it is after move `n`, or how the game ended."""
    if result := result_at(history, n):
        is_declared = history.declared and n == len(history.moves)
        return remark(history, history.declared) if is_declared else outcome(history, result)
    if not history.header.installed:
        return _("It awaits its result.")
    waiting = waiting_in(history.game, history.state_at(n))
    if CHANCE in waiting:
        return _("Chance is to move.")
    names = all_of(history.names[seat] for seat in waiting)
    return _.plural("{name} is to move.", "{name} are to move.", len(waiting), name=names)


def choices(history: History, legal: Sequence[Move]) -> str:
    """What can be played. Many moves are summed up by their first words, or by examples."""
    if len(legal) > MANY:
        return for_example(history.game, legal)
    texts = [local_text(history.game, move) for move in legal]
    if len(texts) > MOVES_LISTED:
        groups: dict[str, list[str]] = {}
        for text in texts:
            groups.setdefault(text.split()[0], []).append(text)
        if len(groups) > 1:
            texts = [
                text
                for word, group in groups.items()
                for text in (group if len(group) <= 4 else [f"{word} ..."])
            ]
    if len(texts) > MOST_LISTED:
        return for_example(history.game, legal)
    return _("You can play {moves}.", moves=one_of(f"'{text}'" for text in texts))


def for_example(game: AnyGame, moves: Sequence[Move]) -> str:
    """The first and last moves of each of the first few kinds."""
    kinds: dict[type[Move], list[Move]] = {}
    for move in spread(moves):
        kinds.setdefault(type(move), []).append(move)
    ends = dict.fromkeys(move for kind in kinds.values() for move in (kind[0], kind[-1]))
    some = one_of(f"'{local_text(game, move)}'" for move in [*ends][:MOVES_LISTED])
    return _("There are {n} moves, such as {moves}.", n=len(moves), moves=some)


def whose_side(history: History) -> str:
    name = history.names.get(history.header.side or 0) or _("a spectator")
    return _("This is only what {name} saw, so it cannot be fully verified.", name=name)


def outcome(history: History, result: Result) -> str:
    if not result.scores:
        return _who_won(history, result)
    seats = sorted(zip(result.places, history.names.values(), result.scores, strict=False))
    scores = ", ".join(f"{name} {score}" for _place, name, score in seats)
    return _who_won(history, result) + " " + _("Scores: {scores}.", scores=scores)


def _who_won(history: History, result: Result) -> str:
    if result.kind == "draw":
        return _("It is a draw.")
    winners = [history.names.get(seat, "?") for seat in result.winners]
    if not winners:
        return _("Nobody wins.")
    return _.plural("{names} wins.", "{names} win.", len(winners), names=all_of(winners))


def remark(history: History, record: Remark | None) -> str:
    """A note, hint, crash or declared result as a sentence."""
    match record:
        case Note():
            text = _("Note: {text}", text=record.text)
        case Hint():
            text = _("{name} asked for a hint.", name=history.names.get(record.seat, "?"))
        case Crash():
            text = _("Crash: {error}: {message}", error=record.error, message=record.message)
        case RulesChanged(as_played=True):
            text = _(
                "From here the rules are version {n}; what came before stands as played.",
                n=record.rules,
            )
        case RulesChanged():
            text = _("From here the rules are version {n}.", n=record.rules)
        case Reopened():
            text = _("The declared result was taken back.") + f" {record.reason}".rstrip()
        case DeclaredResult():
            reason = f" ({forfeit_reason(record.reason)})" if record.reason else ""
            result = outcome(history, record.result)
            text = f"{_cause(history, record)}{reason}. {result}"
        case _:
            text = ""
    return printable(text)


def remarks(history: History) -> dict[int, list[Remark]]:
    """The remarks about each position that stands, by the number of the move before it."""
    found = remarks_by_position(history)
    positions = map(history.hash_at, range(len(history.moves) + 1))
    standing = {n: found[position] for n, position in enumerate(positions) if position in found}
    # A change of rules whose move was taken back holds from the last standing move before it.
    n = 0
    for record in history.records:
        if isinstance(record, Played) and history.stands(record):
            n = record.n
        elif isinstance(record, RulesChanged) and history.number_of(record.at) is None:
            standing.setdefault(n, []).append(record)
    return standing


def remarks_by_position(history: History) -> dict[str, list[Remark]]:
    found: dict[str, list[Remark]] = {}
    for record in history.records:
        if isinstance(record, Remark):
            found.setdefault(record.at, []).append(record)
    return found


def _cause(history: History, declared: DeclaredResult) -> str:
    name = history.names.get(declared.seat or 0)
    match declared.cause:
        case "resignation" if name:
            return _("{name} resigned", name=name)
        case "forfeit" if name:
            return _("{name} forfeited", name=name)
        case "no-show":
            return _("{name} did not turn up", name=name) if name else _("Players did not turn up")
        case "report" | "correction" if name:
            return _("{name} did not turn up", name=name)
        case "correction":
            return _("The result was corrected")
        case _:
            return _("The result was reported")
