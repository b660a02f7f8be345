"""A recorded game in words, in the current language."""

from collections.abc import Iterable, Sequence
from typing import Any, Final

from msgspec.structs import replace

from eventcore.log.forfeits import read_reason
from eventcore.log.history import History
from eventcore.log.records import (
    Crash,
    DeclaredResult,
    Handover,
    Hint,
    MoveRecord,
    Note,
    Played,
    Record,
    Remark,
    Reopened,
    RulesChanged,
)
from eventcore.rules.game import AnyGame
from eventcore.rules.many import MANY, spread
from eventcore.rules.notation import local_text
from eventcore.rules.values import CHANCE, Event, Move, Names, Result
from eventcore.safe_text import printable
from eventcore.translation import _, all_of, one_of

MOVES_LISTED: Final = 8
MOST_LISTED: Final = 60


def told(history: History, events: Iterable[Event]) -> str:
    """Events as sentences on one line."""
    names = history.names
    sentences = (
        _("The game is over.")
        if isinstance(event, Result) and history.as_counted(event) != event
        else history.game.narrate(event, names)
        for event in events
    )
    return printable(" ".join(filter(None, sentences)))


def seat_names(history: History, n: int | None = None) -> Names:
    """Who is in each seat after move `n`, by default the last. It may be a bot that took over."""
    names = dict(history.names)
    for since, record in history.handovers:
        if n is None or since <= n:
            names[record.seat] = _("Bot ({name})", name=names[record.seat])
    return names


def on_board(history: History, n: int | None = None) -> tuple[Any, Names]:
    """What a board is drawn from after move `n`. It crowns only those who count as winners."""
    state = history.state if n is None else history.state_at(n)
    if state.result and history.counted_last:
        state = replace(state, result=history.as_counted(state.result))
    return state, seat_names(history, n)


def is_untold(history: History, record: Record) -> bool:
    """Whether the game leaves a move out of its story, as it may the dealing of each card.

    A move that a person typed is always shown, so that they know that it was taken.
    """
    if not isinstance(record, Played) or record.how == "typed":
        return False
    return bool(record.events) and not told(history, record.events)


def story_start(history: History, count: int, end: int) -> int:
    """How many moves come before the last `count` that are told, among the first `end`."""
    while end and count:
        end -= 1
        count -= not is_untold(history, history.moves[end])
    return end


def mover(history: History, move: MoveRecord) -> str:
    return _("chance") if move.by == "chance" else history.names.get(move.by, "?")


def move_text(history: History, move: MoveRecord) -> str:
    """A move as it is typed."""
    return printable(local_text(history.game, move.move))


def in_words(game: AnyGame, move: Move | str) -> str:
    """A move or a draw as players say it. A hidden one, or one of other rules, is as typed."""
    known = move if isinstance(move, Move) else game.moves_by_text.get(move)
    words = game.attempt(known) if known else ""
    return printable(local_text(game, move) if words in ("", str(move)) else words)


def with_typed(game: AnyGame, move: Move | str) -> str:
    """For a person who may have to type the move, as in "sow a seed [sow]"."""
    words, typed = in_words(game, move), printable(local_text(game, move))
    return words if words == typed else f"{words} [{typed}]"


def who_did(history: History, move: MoveRecord) -> str:
    """As in "Ana: sow a seed". A draw has no name before it, if the game has words for it."""
    words = in_words(history.game, move.move)
    is_plain_draw = move.mover == CHANCE and words != move_text(history, move)
    return words if is_plain_draw else f"{mover(history, move)}: {words}"


def turn_starts(history: History) -> list[int]:
    """For each turn, how many moves had been played when it began."""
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
    """Whose move it is after move `n`, or the verdict on the game, with the score."""
    if history.declared and n == len(history.moves):
        return remark(history, history.declared)
    if result := (state := history.state_at(n)).result:
        is_upheld = history.as_counted(result) == result
        own = is_upheld and printable(history.game.verdict(state, history.names))
        return own + _who_had_resigned(history, result) if own else outcome(history, result)
    if not history.header.installed:
        return _("It awaits its result.")
    waiting = history.game.waiting(history.state_at(n))
    if CHANCE in waiting:
        return _("Chance is to move.")
    names = all_of(name for seat, name in seat_names(history, n).items() if seat in waiting)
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


def line_up(history: History) -> list[str]:
    """A sentence for each team, if the game has teams."""
    return [
        _("Team {n}: {names}.", n=n, names=_players(history, team))
        for n, team in enumerate(history.teams, 1)
    ]


def outcome(history: History, result: Result) -> str:
    """`result` is as the rules gave it, or as it was declared."""
    won = _who_won(history, history.as_counted(result)) + _who_had_resigned(history, result)
    if not result.scores:
        return won
    rivals = {
        team[0]: _players(history, team) for team in history.teams or [[n] for n in history.names]
    }
    scored = enumerate(zip(history.places_in(result), result.scores, strict=True), 1)
    ranked = sorted((place, rivals[n], score) for n, (place, score) in scored if n in rivals)
    scores = ", ".join(f"{name} {score}" for _place, name, score in ranked)
    return won + " " + _("Scores: {scores}.", scores=scores)


def _who_had_resigned(history: History, result: Result) -> str:
    if not (left := history.counted_last) or result.kind == "nobody":
        return ""
    return " " + _.plural(
        "{names} had resigned, and so counts as last.",
        "{names} had resigned, and so count as last.",
        len(left),
        names=_players(history, left),
    )


def _who_won(history: History, result: Result) -> str:
    if result.kind == "draw":
        return _("It is a draw.")
    winners = [
        _("Team {n} ({names})", n=n, names=_players(history, team))
        for n, team in enumerate(history.teams, 1)
        if team[0] in result.winners
    ] or [history.names.get(seat, "?") for seat in result.winners]
    if not winners:
        return _("Nobody wins.")
    return _.plural("{names} wins.", "{names} win.", len(winners), names=all_of(winners))


def _players(history: History, seats: Sequence[int]) -> str:
    return all_of(history.names[seat] for seat in seats)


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
        case Handover():
            name = history.names[record.seat]
            text = _("{name} resigned, and left that seat to a bot.", name=name)
        case Reopened():
            text = _("The declared result was taken back.") + f" {record.reason}".rstrip()
        case DeclaredResult():
            reason = f" ({read_reason(record.reason)})" if record.reason else ""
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
    for n, handover in history.handovers:
        if handover not in standing.setdefault(n, []):
            standing[n].append(handover)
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
