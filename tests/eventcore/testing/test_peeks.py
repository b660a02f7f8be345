"""A private look that everybody sees fails, and what is honestly shown passes."""

from typing import Literal

import pytest
from msgspec.structs import replace

from eventcore import (
    CHANCE,
    EVERYBODY,
    Event,
    Game,
    Move,
    Result,
    Seat,
    Secret,
    SeenBy,
    State,
    decides,
    deck_odds,
    evolves,
    for_seat,
    without,
)
from eventcore.testing import check_game
from tests.eventcore.testing.games import made

Card = Literal["ace", "king", "queen", "jack"]


class Deal(Move):
    card: Card


class Act(Move):
    what: Literal["look", "show", "wait"]


class Dealt(Event):
    seat: Seat
    card: Secret[Card, SeenBy("seat")]


class Shown(Event):
    seat: Seat
    card: Card


class Passed(Event): ...


class Peeked(Event):
    seat: Seat
    target: Seat
    card: Card | None


class Glanced(Event):
    seat: Seat
    target: Seat
    card: Secret[Card, SeenBy("seat", "target")]


class Exposed(Peeked):
    seen_by = EVERYBODY


class Table(State):
    cards: tuple = ()
    turns: int = 0


def spies(look, **members):
    """Each has a card, and may show it or look at the next player's."""

    class Spies(Game[Table]):
        name = "spies"
        seat_counts = range(2, 4)

        def empty_table(self):
            return Table()

        def to_move(self, table):
            is_dealt = len(table.cards) == len(self.seats)
            return table.turns % len(self.seats) + 1 if is_dealt else CHANCE

        def odds(self, table):
            return deck_odds(without(Card.__args__, *table.cards), Deal)

        def legal(self, table):
            if table.result:
                return []
            acts = [Act("look"), Act("show"), Act("wait")]
            return acts if self.to_move(table) else self.odds(table).moves

        @decides
        def deal(self, table: Table, move: Deal):
            yield Dealt(len(table.cards) + 1, move.card)

        @decides
        def act(self, table: Table, move: Act):
            seat = self.to_move(table)
            if move.what == "look":
                yield look(seat, target := seat % len(self.seats) + 1, table.cards[target - 1])
            if move.what == "show":
                yield Shown(seat, table.cards[seat - 1])
            yield Passed() if table.turns < 3 else Result("draw")

        @evolves
        def dealt(self, table: Table, event: Dealt):
            return replace(table, cards=(*table.cards, event.card))

        @evolves
        def shown(self, table: Table, event: Shown):
            return replace(table, cards=for_seat(table.cards, event.seat, event.card))

        @evolves
        def looked(self, table: Table, event: look):
            return self.shown(table, Shown(event.target, event.card)) if event.card else table

        @evolves
        def passed(self, table: Table, event: Passed):
            return replace(table, turns=table.turns + 1)

    return type("Spies", (Spies,), members)


def masking(*kinds):
    def as_seen(self, event, seat, state):
        is_hidden = isinstance(event, kinds) and seat != event.seat
        return replace(event, card=None) if is_hidden else event

    return {"as_seen": as_seen, "reveals": (Peeked, Shown)}


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("members", [{}, masking(Dealt)], ids=["secret fields", "as_seen"])
def test_a_peek_that_everybody_sees(members, players):
    with pytest.raises(AssertionError, match=r"(?s)everybody sees the event Peeked.*EVERYBODY"):
        check_game(made(spies(Peeked, **members), players))


@pytest.mark.parametrize(
    "game", [spies(Glanced), spies(Peeked, **masking(Dealt, Peeked)), spies(Exposed)]
)
def test_a_peek_that_is_hidden_or_said_to_be_public_and_a_card_that_is_shown(game):
    check_game(made(game), range(4))
