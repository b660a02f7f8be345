"""Why a move is good or bad: what it leads to, in the game's own words."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, Final

from eventcore.rules.game import AnyGame
from eventcore.rules.values import Event, Move
from eventcore.translation import _, all_of

LONGEST_LINE: Final = 20
MOST_ADVANTAGES: Final = 2


def reason(game: AnyGame, state: Any, seat: int, line: Sequence[Move], proof: str = "") -> str:
    """`line` is a move and its player's next choices. `proof` is what a search has proved of it."""
    if len(game.legal_for(state, seat)) == 1:
        return _("is the only move")
    # With secrets we cannot know what a move would lead to.
    if game.has_secrets or seat != game.to_move(state):
        return game.describe(state, line[0])
    events, after = _played_out(game, state, line)
    if after.result and seat in after.result.winners:
        return _("wins the game") if len(line) == 1 else _("lets you win in this turn")
    own_words = game.hint_reason(state, events, after) or game.describe(state, line[0])
    return "; ".join(filter(None, [own_words, _("ends the game") if after.result else proof]))


def edge(game: AnyGame, state: Any, seat: int, good: Sequence[Move], bad: Sequence[Move]) -> str:
    """What the line `good` has that `bad` lacks, if the game can tell."""
    if game.has_secrets or seat != game.to_move(state):
        return ""
    ends = [_played_out(game, state, line)[1] for line in (good, bad)]
    if any(each.result for each in ends):
        return ""
    found = [*islice(game.advantages(ends[0], ends[1], seat), MOST_ADVANTAGES)]
    return all_of(found) if found else ""


def _played_out(game: AnyGame, state: Any, line: Sequence[Move]) -> tuple[list[Event], Any]:
    """The events up to the end of the turn or the next draw, and the position after them."""
    seat, events, planned = game.to_move(state), list[Event](), [*line]
    for n in range(LONGEST_LINE):
        if state.result or game.to_move(state) != seat:
            break
        if n and len(legal := game.legal(state)) == 1:
            move = legal[0]
        elif planned:
            move = planned.pop(0)
        else:
            break
        happened = game.decide(state, move)
        events += happened
        state = game.fold(state, happened)
        if any(type(event) is game.turn_event for event in happened):
            break
    return events, state
