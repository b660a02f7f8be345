"""Games that ended alike, so that a million of them need points and rivals worked out only once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from operator import mul

from analytics.results.outcomes import ANONYMOUS, Outcome
from analytics.results.scoring import HeadToHead


class Batch:
    """Outcomes that differ from `sample` only in names, scores, round and count."""

    def __init__(self, outcomes: list[Outcome]) -> None:
        self.outcomes = outcomes
        self.sample = sample = outcomes[0]
        self.counts = [outcome.count for outcome in outcomes]
        self.names = {
            seat: [outcome.players[seat - 1] for outcome in outcomes]
            for seat, name in enumerate(sample.players, 1)
            if name != ANONYMOUS
        }
        """Who sat in each seat, game by game. A guest's seat is left out."""

    def rivals(self, head_to_head: HeadToHead) -> dict[int, dict[int, int]]:
        """Each seat's rivals, and what it scored against each."""
        scored: dict[int, dict[int, int]] = defaultdict(dict)
        game, worth = (
            self.sample,
            {0: head_to_head.loss, 0.5: head_to_head.draw, 1: head_to_head.win},
        )
        for pair in game.rivals():
            for seat, other in (pair, pair[::-1]):
                result = game.score(seat, other)
                # A forfeit is less than a loss, and two who both stayed away did not draw.
                is_void = game.has_forfeited(seat) and (
                    not result or (game.is_unplayed and game.has_forfeited(other))
                )
                scored[seat][other] = 0 if is_void else worth[result]
        return scored

    def opposition(
        self, points: Mapping[str, int], head_to_head: HeadToHead
    ) -> Iterator[tuple[str, Outcome, int, int, int]]:
        """For each player of each game: how many rivals they had, the sum of those rivals'
        `points`, and the same sum with each multiplied by what was scored against them."""
        columns = {seat: [points[name] for name in names] for seat, names in self.names.items()}
        for seat, against in self.rivals(head_to_head).items():
            tables = zip(*(columns[other] for other in against), strict=True)
            rivals, scored = len(against), against.values()
            for name, outcome, table in zip(self.names[seat], self.outcomes, tables, strict=True):
                yield name, outcome, rivals, sum(table), sum(map(mul, table, scored))


def batches(outcomes: Iterable[Outcome]) -> list[Batch]:
    alike = defaultdict(list)
    for each in outcomes:
        names = each.players
        # Guests, and two seats under one name, change who is whose rival.
        is_plain = ANONYMOUS not in names and len(set(names)) == len(names)
        seats = len(names) if is_plain else tuple(name and names.index(name) for name in names)
        ending = each.kind, each.winners, each.places, each.is_forfeit, each.quitter
        alike[seats, ending, each.teams, each.cooperative, each.split, each.is_unplayed].append(
            each
        )
    return [Batch(each) for each in alike.values()]
