"""Optional help for the bots. They can guess the hidden cards themselves, but this is quicker."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from eventcore import Event
from hearts.rules import DECK, ORDER, Card, Dealt, Hands, HeartsRules, Played, Table


class Guessing(HeartsRules):
    def guess_position(
        self, side: Table, seat: int, seen: Sequence[Event], random: Random
    ) -> Table:
        """Deals the unseen cards anew, but no suit to a seat that has failed to follow it."""
        played = _played_in_this_deal(seen)
        voids: list[set[str]] = [set() for _pile in side.hands + side.aside]
        for n, event in enumerate(played):
            if (led := played[n - n % 4].card[-1]) not in event.card:
                voids[event.seat - 1].add(led)
        piles = [[card for card in pile if card] for pile in side.hands + side.aside]
        known = {event.card for event in played}.union(*piles)
        unseen = [card for card in DECK if card not in known]
        gaps = [n for n, pile in enumerate(side.hands + side.aside) for card in pile if not card]
        random.shuffle(unseen)
        # A card that cannot be where it fell changes places with any card that can be there.
        while wrong := [i for i, card in enumerate(unseen) if card[-1] in voids[gaps[i]]]:
            for one in wrong:
                other = random.randrange(len(unseen))
                if unseen[other][-1] not in voids[gaps[one]]:
                    unseen[one], unseen[other] = unseen[other], unseen[one]
        for n, card in zip(gaps, unseen, strict=True):
            piles[n].append(card)
        return replace(side, hands=_sorted(piles[:4]), aside=_sorted(piles[4:]))


def _played_in_this_deal(seen: Sequence[Event]) -> list[Played]:
    start = next(n for n in reversed(range(len(seen))) if isinstance(seen[n], Dealt))
    return [event for event in seen[start:] if isinstance(event, Played)]


def _sorted(piles: list[list[Card]]) -> Hands:
    return tuple(tuple(sorted(pile, key=ORDER.__getitem__)) for pile in piles)
