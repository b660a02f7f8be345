"""Games must end, in results that agree with each other and with whether it is cooperative."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Final

from eventcore.rules.game import AnyGame
from eventcore.rules.values import Move, Result

FEWEST_TIES: Final = 5
"""Fewer games than this may all be tied by luck."""
QUICK_MOVES: Final = 8_000


def ends_of_quick_games(game: AnyGame) -> Iterator[Result]:
    """Players who favour some kinds of move reach ends that even choices never do."""
    random, left = Random(0), QUICK_MOVES
    while left > 0:
        state, moves, habits = game.start(), list[Move](), dict[type, float]()
        while not state.result and len(moves) < left:
            legal = game.shortlist(game.legal(state))
            assert legal, f"the game is not over, and no move is legal, after {[*map(str, moves)]}"
            weights = [habits.setdefault(type(move), 0.02 + random.random() ** 2) for move in legal]
            moves += random.choices(legal, weights)
            state = game.play_legal(state, game.to_move(state), moves[-1])[1]
        if state.result:
            yield state.result
        left -= len(moves) + 10


def check_results(game: AnyGame, results: Sequence[Result]) -> None:
    for result in results:
        assert (result.kind == "win") == bool(result.winners), (
            f"a game ends in {result}, but a win has winners, and no other result has any"
        )
        assert not game.cooperative or {*result.winners} in (set(), {*game.seats}), (
            f"a game ends in {result}, but in a cooperative game every seat wins, or none does"
        )
    scored = [result for result in results if result.scores]
    if scored and (game.cooperative or len(game.seats) == 1):
        for result in results:
            assert result.scores, (
                f"one game ends in {scored[0]}, and another in {result}. Give every result its "
                "`scores`, since bots and standings compare games by them."
            )
    is_shared = all(len({*result.scores}) == 1 for result in results)
    is_earned = len({result.scores for result in results}) > 1
    if is_shared and is_earned and len(results) >= FEWEST_TIES and len(game.seats) > 1:
        assert game.cooperative, (
            f"the players had the same score as each other in all {len(results)} games. If they "
            "play together, write `cooperative = True`, or bots will play against their partners."
        )
