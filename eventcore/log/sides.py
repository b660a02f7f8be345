"""A game as one seat saw it. Whatever shows a game with secrets is given only this."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from typing import Any, Self

from msgspec.structs import replace

from eventcore.errors import BadInput
from eventcore.log.codec import HEADER_DECODER, seal
from eventcore.log.header import plain
from eventcore.log.history import History
from eventcore.log.records import (
    Crash,
    DeclaredResult,
    Hint,
    MoveRecord,
    Note,
    Played,
    Record,
    Reopened,
)
from eventcore.rules.game import AnyGame
from eventcore.rules.secrets import Secrecy
from eventcore.rules.values import CHANCE, SPECTATOR, Event, Move
from eventcore.translation import _


def is_still_secret(history: History) -> bool:
    """The one rule for when a game's secrets end.

    They end with the game, unless the same deal may yet be played on. A tournament's organiser
    can take back a declared result, such as a resignation, so there it does not end them.
    Anywhere else it does, and so it cannot be taken back.
    """
    is_final = history.declared and not history.header.tournament
    return history.game.has_secrets and not (is_final or history.result_by_rules)


def holds_secrets(history: History) -> bool:
    """Whether it is the whole of a game that is still secret, and so must not be shown as it is."""
    return history.header.side is None and is_still_secret(history)


def seen_events(game: AnyGame, state: Any, events: Sequence[Event], seat: int) -> tuple[Event, ...]:
    """`state` is the whole position before them."""
    seen = []
    for n, event in enumerate(events):
        state = game.evolve(state, events[n - 1]) if n else state
        if (its := game.as_seen(event, seat, state)) is not None:
            seen.append(its)
    return tuple(seen)


def is_all_seen(
    game: AnyGame, state: Any, events: Sequence[Event], seen: Sequence[Event], seat: int
) -> bool:
    """A `Secret` that happens to be None looks the same when it is hidden, and still counts."""
    return (*seen,) == (*events,) and all(
        Secrecy.as_seen(game, event, seat, state) is event for event in events
    )


def seen_move(game: AnyGame, state: Any, record: MoveRecord, seat: int) -> MoveRecord | None:
    """A move's text is as secret as what followed from it, except from whoever chose it.

    A seat that sees none of the events of another's move is not told of it at all.
    """
    if not game.has_secrets:
        return record
    events = seen_events(game, state, record.events, seat)
    if record.events and not events and record.by != seat:
        return None
    if record.how == "automatic" and record.by != seat:
        record = replace(record, how="typed")  # Or it would tell that there was no other choice.
    if record.by == seat or is_all_seen(game, state, record.events, events, seat):
        return replace(record, events=events)
    move = game.moves_by_text.get(record.move)
    return replace(record, events=events, move=game.hidden_move(move) if move else "?", source=None)


class Numbering:
    """A side numbers only the moves that it saw, so that it cannot count the others."""

    def __init__(self, numbers: Sequence[int]) -> None:
        """`numbers` are 0, and then the whole game's for each move that was seen."""
        self._numbers = numbers
        self.last = len(numbers) - 1
        """The side's number for the last move that it saw."""

    @classmethod
    def of(cls, whole: History, seat: int | None) -> Self:
        """With no seat, it is the numbering of the whole game."""
        game = whole.game
        if seat is None or not game.has_secrets or whole.header.side is not None:
            return cls(range(len(whole.moves) + 1))
        seen = (m.n for m in whole.moves if seen_move(game, whole.state_at(m.n - 1), m, seat))
        return cls([0, *seen])

    @classmethod
    def shown(cls, whole: History, seat: int | None) -> Self:
        """That of `side_of(whole, seat)`, which is the one in which people name moves."""
        return cls.of(whole, SPECTATOR if seat is None and holds_secrets(whole) else seat)

    def on_side(self, n: int) -> int:
        """How many of the first `n` moves were seen. If move `n` was, that is its number."""
        return bisect(self._numbers, n) - 1

    def in_whole(self, n: int) -> int:
        """The whole game's number for the side's move `n`, which is from 0 to `last`."""
        return self._numbers[n]

    def span(self, numbers: range) -> range:
        """The side's numbers for those of a run of moves that it saw."""
        return range(self.on_side(numbers.start - 1) + 1, self.on_side(numbers.stop - 1) + 1)

    def is_seen(self, n: int) -> bool:
        return self._numbers[self.on_side(n)] == n


class Side:
    """Keeps up with a game. Nothing that it holds, no hash and no time, depends on a secret."""

    def __init__(self, whole: History, seat: int, id: str = "") -> None:
        game, self.seat = whole.game, seat
        if seat != SPECTATOR and seat not in game.seats:
            raise BadInput(
                _("there is no seat {seat}; the last is {last}", seat=seat, last=game.seats[-1])
            )
        setup = seen_events(game, game.empty_table(), whole.setup_events, seat)
        header = replace(
            whole.header, id=id, seed="", side=seat, origin=None, tournament=None,
            setup=tuple(plain(setup)), rules=max(game.rules_version, whole.rules),
        )  # fmt: skip
        self._seen = History(game, seal(header, "", HEADER_DECODER)[0])
        self._followed: list[tuple[str, int]] = []
        """The hash of each move of the whole game, and how many records the side then had."""
        self._numbers = [0]

    @property
    def numbering(self) -> Numbering:
        """That of the history which `of` gave last."""
        return Numbering(self._numbers.copy())

    def of(self, whole: History) -> History:
        """The moves that stand in `whole`, which must be the same game, as this seat saw them."""
        followed, moves = self._followed, whole.moves
        while len(followed) > len(moves) or (
            followed and followed[-1][0] != whole.hash_at(len(followed))
        ):
            followed.pop()
        del self._numbers[bisect(self._numbers, len(followed)) :]
        if (kept := followed[-1][1] if followed else 0) < len(self._seen.records):
            self._seen = self._seen.first(kept)
        seen, time = self._seen, whole.header.time
        handovers = whole.handovers

        def hand_over() -> None:
            for n, record in handovers:
                if n <= len(followed) and seen.players[record.seat - 1].kind == "person":
                    seen.append(replace(record, at=seen.position, time=time))

        for move in moves[len(followed) :]:
            hand_over()
            if its := seen_move(whole.game, whole.state_at(move.n - 1), move, self.seat):
                seen.append(replace(its, n=len(seen.moves) + 1, time=time))
                self._numbers.append(move.n)
            followed.append((move.hash, len(seen.records)))
        hand_over()
        if whole.declared:
            declared = _seen_result(whole.game, whole.declared, self.seat)
            seen.append(replace(declared, at=seen.position, time=time))
        return seen


def _seen_result(game: AnyGame, declared: DeclaredResult, seat: int) -> DeclaredResult:
    """The reason for a forfeit quotes the bot, which knew its own hand."""
    if game.has_secrets and declared.cause == "forfeit" and declared.seat != seat:
        return replace(declared, reason="")
    return declared


def without_moves(whole: History) -> History:
    """Only the results that were declared, any taking back, and the kind of each crash."""
    history = whole.first(0)
    for record in whole.records:
        if isinstance(record, DeclaredResult):
            record = _seen_result(whole.game, record, SPECTATOR)
        elif isinstance(record, Crash):
            # Even the function that failed, or the bot that was thinking, may give a card away.
            record = replace(record, move=None, message="", frames=(), bot=None)
        if isinstance(record, DeclaredResult | Reopened | Crash):
            history.append(replace(record, at=history.position))
    return history


def side_of(whole: History, seat: int | None, *, everything: bool = False) -> History:
    """What to show. With no seat, that is the spectator's side while the game holds secrets."""
    own = whole.header.side
    if own is not None:
        if seat not in (None, own):
            raise BadInput(_("this log was shared from another side than seat {seat}'s", seat=seat))
        return whole
    if seat is None and (everything or not holds_secrets(whole)):
        return whole
    side = Side(whole, seat or SPECTATOR)
    return side.of(whole) if whole.game.has_secrets else whole


def seen_line(whole: History, moves: Sequence[MoveRecord], seat: int) -> list[MoveRecord]:
    """What a seat saw of some moves that go on from a standing position, even undone ones."""
    game, state, seen = whole.game, whole.state_at(moves[0].n - 1), []
    if not game.has_secrets:
        return [*moves]
    for move in moves:
        if its := seen_move(game, state, move, seat):
            seen.append(its)
        state = game.fold(state, move.events)
    return seen


def as_seen_in(side: History, whole: History, records: Sequence[Record]) -> Iterator[Record]:
    """Some of a game's records, for whoever is shown `side` of it as it stands."""
    if (seat := side.header.side) is None or seat == whole.header.side:
        yield from records
        return
    # Counting from the end costs no more in a long game than in a short one.
    numbers = (each.n for each in records if isinstance(each, Played))
    latest = whole.moves[min(numbers, default=len(whole.moves) + 1) - 1 :]
    seen = [m.hash for m in latest if seen_move(whole.game, whole.state_at(m.n - 1), m, seat)]
    on_side = dict(zip(reversed(seen), reversed(side.moves), strict=False))
    for record in records:
        if isinstance(record, Played):
            if record.hash in on_side:
                yield on_side[record.hash]
        elif isinstance(record, Hint):
            yield record if record.seat == side.header.side else replace(record, moves=())
        elif not isinstance(record, Note | Crash):
            yield record


def require_whole(history: History) -> None:
    if history.header.side is not None:
        raise BadInput(_("that needs the whole log, and this one was shared from one side"))


def seen_legal(history: History, n: int) -> Sequence[Move]:
    """The moves that can be made after move `n`, as far as the history's side can tell."""
    return legal_on_side(history.game, history.state_at(n), history.header.side)


def legal_on_side(game: AnyGame, state: Any, seat: int | None) -> Sequence[Move]:
    if seat is None or not game.has_secrets:
        return game.legal(state)
    if state.result:
        return ()
    waiting = game.waiting(state)
    if seat != SPECTATOR and seat in waiting:
        return game.legal_for(state, seat)
    if seat != SPECTATOR and CHANCE not in waiting:
        return ()
    try:
        legal = game.legal(state)
        some = game.shortlist(legal)
        known = [move for move in some if str(move) in game.moves_by_text]
        return legal if len(known) == len(some) else known
    except Exception:  # The rules may well need what this side has not seen.
        return ()
