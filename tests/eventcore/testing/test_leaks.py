"""A leak is planted in each channel, and `check_game` must name it."""

import re
from ast import literal_eval

import pytest
from msgspec.structs import replace
from rich.text import Text

from eventcore import EVERYBODY, SPECTATOR, Event, Refusal, Result
from eventcore.testing import check_game
from tests.eventcore.testing.games import (
    Cards,
    Discard,
    Discarded,
    Draw,
    Drew,
    Laid,
    Murmured,
    NaiveRoshambo,
    Roshambo,
    Thrown,
    made,
)


def caught(message, game, players=2, **methods):
    with pytest.raises(AssertionError, match=message) as failure:
        check_game(made(type("Leaky", (game,), methods), players))
    return str(failure.value)


@pytest.mark.parametrize("players", [1, 2, 3])
def test_cards_that_are_drawn_laid_discarded_and_passed_raise_no_alarm(players):
    check_game(made(Cards, players), seeds=range(15))


def test_nor_does_a_hidden_throw():
    check_game(made(Roshambo))


class Backs(Cards):
    """A card's back shows whether it is high."""

    def decide(self, state, move):
        events = super().decide(state, move)
        return [replace(events[0], is_high=move.card > 4)] if isinstance(move, Draw) else events


def test_a_field_that_is_left_in_with_the_moves_and_the_remedy():
    message = caught("a secret reaches seat . through the events", Backs)
    assert len(set(re.findall(r"is_high=\w+\),\) after \[.*'draw \d'\]", message))) == 2
    assert "Hide the difference in `as_seen`" in message


def test_a_leak_is_shown_in_the_fewest_moves_with_the_one_that_differs():
    def decide(self, state, move):
        events = Cards.decide(self, state, move)
        return [Murmured(sum(self.hand(state))), *events] if type(events[0]) is Laid else events

    message = caught(
        "These two games differ only in move [123], which is 'draw", Cards, decide=decide
    )
    games = [*map(literal_eval, re.findall(r"after (\[.*\])", message))]
    assert [len(game) for game in games] == [4, 4]
    assert sum(one != other for one, other in zip(*games, strict=True)) == 1


def test_unless_the_game_says_that_it_is_public():
    def hidden_move(self, move):
        return f"draw {move.card > 4}" if isinstance(move, Draw) else Cards.hidden_move(self, move)

    check_game(made(type("Told", (Backs,), {"hidden_move": hidden_move})), range(3))
    check_game(made(type("Revealed", (Backs,), {"reveals": (*Cards.reveals, Drew)})), range(3))


def test_a_move_text():
    caught("through `hidden_move`", Cards, hidden_move=lambda _self, move: str(move))


@pytest.mark.parametrize(
    "events",
    [
        lambda laid, hand: [laid, Murmured(sum(hand))],
        lambda laid, hand: [laid, *[Murmured()] * max(hand)],
        lambda laid, hand: [laid, Murmured()][:: 1 if sum(hand) % 2 else -1],
    ],
    ids=["a value", "a count", "an order"],
)
def test_a_later_event_that_depends_on_a_secret(events):
    def decide(self, state, move):
        first, *rest = Cards.decide(self, state, move)
        return [*events(first, self.hand(state)), *rest] if type(first) is Laid else [first, *rest]

    caught("through the events", Cards, decide=decide)


def test_the_source_of_a_public_draw():
    class FirstCardsHidden(Cards):
        def as_seen(self, event, seat, state):
            is_public = isinstance(event, Drew) and len(self.hand(state)) == 2
            return event if is_public else super().as_seen(event, seat, state)

        def odds(self, state):
            return replace(super().odds(state), source=f"deck of {sum(state.deck)}")

    caught("through chance's source", FirstCardsHidden)


def test_a_turn_that_depends_on_a_secret():
    def to_move(self, state):
        return self.turn(state) if 9 in self.hand(state) else Cards.to_move(self, state)

    caught("who is waiting is", Cards, to_move=to_move)


def test_legal_moves_that_depend_on_a_secret():
    def legal(self, state):
        return [m for m in Cards.legal(self, state) if type(m) is not Discard or 7 in state.deck]

    caught("its legal moves are", Cards, legal=legal)


class Stashing(Cards):
    last = 0

    def decide(self, state, move):
        events = super().decide(state, move)
        if isinstance(events[0], Drew | Discarded):
            self.last = move.card
        return events


@pytest.mark.parametrize(
    ("channel", "answer"),
    [
        ("draw", lambda card: Text("card", f"color({card})")),
        ("picture", lambda card: f"<svg><!-- {card} --></svg>"),
        ("picture_panels", lambda card: [f"<svg><!-- {card} --></svg>"]),
        ("view", lambda card: {"last": card}),
        ("narrate", lambda card: f"Last came {card}."),
        ("describe", str),
        ("describe_group", str),
        ("observe", lambda card: [card]),
        ("evaluate", lambda card: [card / 10, 0]),
    ],
)
def test_a_secret_that_is_kept_on_the_game_object(channel, answer):
    method = {channel: lambda self, *_arguments: answer(self.last)}
    caught(f"(?s)through `{channel}`.*keep nothing on the game object", Stashing, **method)


def test_a_refusal():
    def decide(self, state, move):
        if move not in self.legal(state):
            raise Refusal("not-now", f"not after a {self.last}")
        return Stashing.decide(self, state, move)

    caught("through its refusals", Stashing, decide=decide)


class Unlisted(Event, frozen=True, tag="unlisted"): ...


@pytest.mark.parametrize(
    ("message", "kind", "seats", "instead"),
    [
        ("every seat sees Laid.*but a spectator None", Laid, [SPECTATOR], lambda e: None),
        ("a spectator sees Drew.*but seat . only", Drew, [SPECTATOR], lambda e: e),
        ("gives seat 1 cannot be stored", Laid, [0, 1, 2], lambda e: replace(e, card=None)),
        ("gives seat 1 cannot be stored", Laid, [0, 1, 2], lambda e: Unlisted()),
        ("`evolve` fails on the side of seat 1", Drew, [0, 1, 2], lambda e: Drew(e.seat, 99)),
        ("the game does not end on the side of seat 1", Result, [0, 1, 2], lambda e: None),
    ],
)
def test_a_wrong_as_seen(message, kind, seats, instead):
    def as_seen(self, event, seat, state):
        is_wrong = isinstance(event, kind) and seat in seats
        return instead(event) if is_wrong else Cards.as_seen(self, event, seat, state)

    caught(message, Cards, as_seen=as_seen)


def test_a_side_that_cannot_be_drawn_or_told():
    message = "the game cannot be shown on the side of seat 1"
    caught(message, Cards, draw=lambda _self, state, _names: Text(f"{sum(state.hands[1])}"))
    caught(message, Cards, narrate=lambda _self, event, _names: f"{getattr(event, 'card', 0):d}")


def test_moves_at_once_that_are_not_hidden():
    caught(r"seat . can tell seat .'s 'throw \w+' from 'throw \w+'", NaiveRoshambo)
    caught("can tell seat", Roshambo, hidden_move=lambda _self, move: str(move))


def test_moves_at_once_whose_order_matters():
    caught("the order of .* matters", Roshambo, judged=lambda _, signs: Result("win", signs[0][:1]))

    def legal_for(self, state, seat):
        return self.all_moves()[len(state.signs) :]

    caught("loses its move in the order", Roshambo, legal_for=legal_for)


def test_each_seat_that_is_waiting_has_its_moves_checked():
    def decide_for(self, state, seat, move):
        if seat == 2 and not state.signs:
            return [Thrown(seat, move.sign)]
        return Roshambo.decide_for(self, state, seat, move)

    def legal_for(self, state, seat):
        return self.all_moves()[seat - 1 :]

    caught(
        "accepted but not listed for seat 2", Roshambo, decide_for=decide_for, legal_for=legal_for
    )


def test_a_clue_that_is_marked_is_added_to_what_reveals():
    class Hinted(Event):
        seen_by = EVERYBODY
        total: int

    class Hinting(Cards):
        event_types = (*Cards.event_types, Hinted)

        def decide(self, state, move):
            events = super().decide(state, move)
            return [Hinted(sum(self.hand(state))), *events] if type(events[0]) is Laid else events

        def evolve(self, state, event):
            return state if isinstance(event, Hinted) else super().evolve(state, event)

    assert Hinting.reveals == (*Cards.reveals, Hinted)
    check_game(made(Hinting), range(2))
    with pytest.raises(TypeError, match=r"write `reveals = \(Shown,\)`"):
        type("Bare", (Cards,), {"reveals": Laid})
