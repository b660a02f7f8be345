"""A bot must be able to move late in a long game, however many play."""

from random import Random
from typing import Final

from eventcore.bots.search import search
from eventcore.errors import NoWorld
from eventcore.log.history import History
from eventcore.log.sides import Side
from eventcore.rules.game import AnyGame

LAST_MOVES: Final = 3
MOST_SIZES: Final = 5


def table_sizes(game: AnyGame) -> list[AnyGame]:
    """The same set-up for other numbers of players: the fewest few, and the most."""
    counts = [*game.seat_counts]
    others = {*counts[: MOST_SIZES - 1], counts[-1]} - {len(game.seats)}
    return [type(game)(players, game.options, game.components) for players in sorted(others)]


def check_bots(whole: History) -> None:
    """Searches a few of the positions in the last third of a game with secrets."""
    game, random = whole.game, Random(0)
    late = [move for move in whole.moves[len(whole.moves) * 2 // 3 :] if move.by != "chance"]
    for record in random.sample(late, min(LAST_MOVES, len(late))):
        seat = int(record.by)
        side = Side(whole, seat).of(whole.first(record.n - 1))
        try:
            search(game, side.state, random, iterations=1, seat=seat, seen=side.moves)
        except NoWorld as error:
            raise AssertionError(
                f"a bot cannot make move {record.n} of a game of {len(game.seats)}: {error}. "
                f"The moves: {[m.move for m in whole.moves[: record.n - 1]]}"
            ) from None
