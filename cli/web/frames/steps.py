"""Positions and moves, drawn and told. `seen` is always the viewer's own side of the game."""

from collections.abc import Callable, Sequence
from typing import Any, Final, TypeVar, cast

from cli.shared.protocol import Board, EarlierStep, LegalMove, Offer, Step, Story, StoryTurn
from eventcore import Event, History, Move, Result
from eventcore.present import narration, story
from eventcore.present.cards import ShownTo
from eventcore.translation import language, remembered

MOST_MOVES: Final = 500
TURNS_AT_ONCE: Final = 20
"""How much of the story is sent to a viewer who has just come, or who asks for more."""
MOST_SHARED: Final = 200
"""A table's viewers are sent a step one after another, so it need not be kept for long."""

_shared: Final[dict[tuple[object, ...], Any]] = {}
_in_words: Final = remembered(narration.in_words)
T = TypeVar("T")


def board(seen: History, n: int, events: Sequence[Event] = (), seat: int | None = None) -> Board:
    """The position after move `n`, or as `events` would then leave it."""
    game, (state, names) = seen.game, narration.on_board(seen, n)
    state = game.fold(state, events)
    if game.has_secrets and (seat := seat or seen.header.side):
        names = ShownTo(names, seat)
    panels = game.panels_after(state, names, [*story.latest_events(seen, n), *events])
    return Board([*panels], None if panels else game.draw(state, names).plain)


def _once(work: Callable[[], T], seen: History, n: int, *what: object) -> T:
    """Viewers of one side in one language share the work of drawing and wording a position."""
    key = seen.hash_at(n), language.get(), *what, *narration.seat_names(seen, n).values()
    if (found := _shared.get(key)) is None:
        if len(_shared) >= MOST_SHARED:
            del _shared[next(iter(_shared))]
        found = _shared[key] = work()
    return cast(T, found)


def step(seen: History, n: int, seat: int | None = None) -> Step:
    seat = seat if seen.game.has_secrets else None

    def draw() -> Step:
        drawn = board(seen, n, seat=seat)
        by, how = (seen.moves[n - 1].by, seen.moves[n - 1].how) if n else (None, None)
        return Step(drawn.panels, drawn.text, n, by, how, _told(seen, n))

    return _once(draw, seen, n, "step", seat)


def _told(seen: History, n: int) -> str:
    """Whose turn it is and who has won are left out, because a frame's `standing` says so."""
    if not n:
        return narration.told(seen, seen.setup_events)
    game, move = seen.game, seen.moves[n - 1]
    events = (each for each in move.events if type(each) not in (game.turn_event, Result))
    is_hidden = move.move not in game.moves_by_text
    if (told := narration.told(seen, events)) or is_hidden or move.how in ("bot", "seeded"):
        return told
    # A choice needs a line to be amended from. After an amendment, a formality may have become one.
    is_forced = (
        move.how == "automatic" and len(game.legal_for(seen.state_at(n - 1), move.mover)) < 2
    )
    return "" if is_forced else f"{narration.who_did(seen, move)}."


def story_before(seen: History, n: int) -> Story:
    """The last few turns before move `n`. With the first of all comes the set-up."""
    turns = story.last_turns(seen, TURNS_AT_ONCE, max(n - 1, 0))
    start = turns[0].first if turns and turns[0].first > 1 else 0
    return Story([EarlierStep(k, _told(seen, k)) for k in range(start, n)], [*map(_line, turns)])


def turns_from(seen: History, n: int) -> Sequence[StoryTurn]:
    """The turn that move `n` belongs to, and all after it."""

    def tell() -> list[StoryTurn]:
        found = []
        for turn in story.backwards(seen):
            found.append(_line(turn))
            if turn.first <= n:
                break
        return found[::-1]

    return _once(tell, seen, len(seen.moves), "turns", n, seen.header.side, len(seen.handovers))


def _line(turn: story.Turn) -> StoryTurn:
    return StoryTurn(turn.seat, turn.first, turn.last, turn.who, turn.summary)


def described(seen: History, state: object, moves: Sequence[Move]) -> list[LegalMove]:
    game = seen.game
    return [
        LegalMove(
            str(move),
            _in_words(game, move),
            game.describe_by_name(state, move, seen.names),
        )
        for move in moves[:MOST_MOVES]
    ]


def offer(seen: History, n: int, moves: Sequence[Move], seat: int | None = None) -> Offer:
    """Moves to choose from in the position after move `n`."""
    return Offer(board(seen, n, seat=seat), described(seen, seen.state_at(n), moves), len(moves))
