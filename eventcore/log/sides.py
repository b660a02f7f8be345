"""A game as one seat saw it. Whatever shows a game with secrets is given only this."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from eventcore.errors import BadInput
from eventcore.language import _
from eventcore.log.codec import HEADER_DECODER, link, seal
from eventcore.log.header import plain
from eventcore.log.history import History
from eventcore.log.records import Crash, Hint, MoveRecord, Note, Played, Record
from eventcore.rules.at_once import legal_for, waiting_in
from eventcore.rules.game import AnyGame
from eventcore.rules.rules import has_secrets, shortlist
from eventcore.rules.values import CHANCE, SPECTATOR, Event, Move


def holds_secrets(history: History) -> bool:
    """Whether it is the whole of an unfinished game with secrets, and so not for everybody."""
    return has_secrets(history.game) and not history.result and history.header.side is None


def seen_events(game: AnyGame, state: Any, events: Sequence[Event], seat: int) -> tuple[Event, ...]:
    """`state` is the whole position before them."""
    seen = []
    for event in events:
        if (its := game.as_seen(event, seat, state)) is not None:
            seen.append(its)
        state = game.evolve(state, event)
    return tuple(seen)


def seen_move(game: AnyGame, state: Any, record: MoveRecord, seat: int) -> MoveRecord:
    """A move's text is as secret as what followed from it, except from whoever chose it."""
    if not has_secrets(game):
        return record
    events = seen_events(game, state, record.events, seat)
    if record.how == "automatic" and record.by != seat:
        record = replace(record, how="typed")  # Or it would tell that there was no other choice.
    if events == record.events or record.by == seat:
        return replace(record, events=events)
    move = game.moves_by_text.get(record.move)
    return replace(record, events=events, move=game.hidden_move(move) if move else "?", source=None)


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
        self._followed: list[str] = []

    def of(self, whole: History) -> History:
        """The moves that stand in `whole`, which must be the same game, as this seat saw them."""
        followed, moves = self._followed, whole.moves
        while len(followed) > len(moves) or (
            followed and followed[-1] != whole.hash_at(len(followed))
        ):
            followed.pop()
        if len(followed) < len(self._seen.records):
            self._seen = self._seen.first(len(followed))
        seen, time = self._seen, whole.header.time
        for move in moves[len(followed) :]:
            state = whole.state_at(move.n - 1)
            seen.append(replace(seen_move(whole.game, state, move, self.seat), time=time))
            followed.append(move.hash)
        if declared := whole.declared:
            if (
                has_secrets(whole.game)
                and declared.cause == "forfeit"
                and declared.seat != self.seat
            ):
                declared = replace(declared, reason="")  # It quotes the bot, which knew its hand.
            seen.append(replace(declared, at=seen.position, time=time))
        return seen


def side_of(whole: History, seat: int | None, *, everything: bool = False) -> History:
    """What to show. With no seat, that is the spectator's side until the game is over."""
    own = whole.header.side
    if own is not None:
        if seat not in (None, own):
            raise BadInput(_("this log was shared from another side than seat {seat}'s", seat=seat))
        return whole
    if seat is None and (everything or not holds_secrets(whole)):
        return whole
    side = Side(whole, seat or SPECTATOR)
    return side.of(whole) if has_secrets(whole.game) else whole


def as_seen_in(side: History, whole: History, records: Iterable[Record]) -> Iterator[Record]:
    """Some of a game's records, for whoever is shown `side` of it."""
    for record in records:
        if side.header.side == whole.header.side:
            yield record
        elif isinstance(record, Played):
            if whole.stands(record) and record.n <= len(side.moves):
                yield side.moves[record.n - 1]
        elif isinstance(record, Hint):
            yield record if record.seat == side.header.side else replace(record, moves=())
        elif not isinstance(record, Note | Crash):
            yield record


def shared(whole: History, seat: int) -> History:
    """A log of one side. A note may tell anything, so it is kept only where nothing is secret."""
    require_whole(whole)
    seen = Side(whole, seat).of(whole)
    history = Side(whole, seat, id=link(seen.last_hash, b"shared") * 2).of(whole)
    for note in whole.records if not has_secrets(whole.game) else ():
        if isinstance(note, Note) and (n := whole.number_of(note.at)) is not None:
            history.append(replace(note, at=history.hash_at(n)))
    return history


def require_whole(history: History) -> None:
    if history.header.side is not None:
        raise BadInput(_("this log was shared from one side; only the whole log can do that"))


def seen_legal(history: History, n: int) -> Sequence[Move]:
    """The moves that can be made after move `n`, as far as the history's side can tell."""
    return legal_on_side(history.game, history.state_at(n), history.header.side)


def legal_on_side(game: AnyGame, state: Any, seat: int | None) -> Sequence[Move]:
    if seat is None or not has_secrets(game):
        return game.legal(state)
    if state.result:
        return ()
    waiting = waiting_in(game, state)
    if seat != SPECTATOR and seat in waiting:
        return legal_for(game, state, seat)
    if seat != SPECTATOR and CHANCE not in waiting:
        return ()
    try:
        legal = game.legal(state)
        some = shortlist(game, legal)
        known = [move for move in some if str(move) in game.moves_by_text]
        return legal if len(known) == len(some) else known
    except Exception:  # The rules may well need what this side has not seen.
        return ()
