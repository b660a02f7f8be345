"""What follows from `@decides`, `@evolves` and `Secret` fields."""

import pickle
from dataclasses import dataclass
from typing import Annotated, Generic, Literal, NamedTuple, NewType, TypedDict, TypeVar

import pytest
from kuhn_poker import Dealt, KuhnPoker, Shown
from msgspec import Meta, Struct
from msgspec.structs import replace
from tic_tac_toe import Mark, Marked, TicTacToe

from eventcore import (
    SPECTATOR,
    BadInput,
    Event,
    Game,
    HiddenFrom,
    Match,
    Move,
    Result,
    Seat,
    Secret,
    SeenBy,
    Settings,
    State,
    decides,
    evolves,
)
from eventcore.testing import given
from replays import read_log, write_log

Card = Literal["a", "b"]
T = TypeVar("T")


class Idle(Game[State]):
    name = "idle"

    def empty_table(self):
        return State()

    def to_move(self, state):
        return 1

    def legal(self, state):
        return []


def made(kind, players=2):
    return kind(players, kind.options_type(), kind.components_type())


def with_events(*kinds, **members):
    return made(type("Some", (Idle,), {"event_types": kinds, **members}), players=3)


def test_tags_come_from_names():
    class PlayCard(Move):
        card: Card

    class TurnBegan(Event): ...

    assert (str(PlayCard("a")), TurnBegan.__struct_config__.tag) == ("play-card a", "turn-began")


def test_moves_are_listed_from_their_types():
    class Give(Move):
        to: Seat
        coins: Annotated[int, Meta(ge=1, le=2)]
        is_open: bool

    class Giving(Idle):
        @decides
        def give(self, state, move: Give):
            return []

    texts = [*made(Giving, players=3).moves_by_text]
    assert (len(texts), texts[0], texts[-1]) == (12, "give 1 1 False", "give 3 2 True")


@pytest.mark.parametrize("bounds", [Meta(ge=1, le=16), Meta(gt=0, lt=17)])
def test_sixteen_squares_are_not_taken_for_seats(bounds):
    class Put(Move):
        square: Annotated[int, bounds]

    class Putting(Idle):
        @decides
        def put(self, state, move: Put):
            return []

    assert made(Putting).all_moves() == [Put(square) for square in range(1, 17)]


def test_a_move_whose_values_cannot_be_told_is_named():
    class Say(Move):
        word: str

    class Saying(Idle):
        @decides
        def say(self, state, move: Say):
            return []

    with pytest.raises(BadInput, match=r"must define `all_moves`.*Say\.word"):
        made(Saying).all_moves()


def test_an_illegal_move_is_refused_with_its_rules_reason_or_a_plain_one():
    given(made(TicTacToe), "mark a1").when("mark a1").then_refused("square-taken")
    # This rule fails without two cards, and is not blamed for that.
    given(made(KuhnPoker)).when("call").then_refused("not-now")
    over = given(made(KuhnPoker), "deal J", "deal K", "bet", "fold")
    over.when("bet").then_refused("game-over")


def test_a_variant_replaces_a_rule_by_its_name():
    class Sudden(TicTacToe):
        def mark(self, board, move):
            return [Marked(1, move.square), Result("draw")]

    assert given(made(Sudden), "mark a1").state.result == Result("draw")
    assert given(made(TicTacToe), "mark a1").state.result is None
    assert made(pickle.loads(pickle.dumps(TicTacToe))).event_types == (Marked,)


def test_a_rule_can_yield_from_a_list_and_then_see_the_position():
    def both():
        yield from [Marked(1, "a1"), Marked(2, "a2")]

    class Hasty(TicTacToe):
        def mark(self, board, move):
            yield from both()
            yield from (Marked(1, "b1"),)
            seen.append((yield Marked(2, "b2")))

    game, seen = made(Hasty), []
    events = game.decide(game.start(), Mark("a1"))
    assert [event.square for event in events] == ["a1", "a2", "b1", "b2"]
    assert seen == [game.fold(game.start(), events)]


def test_events_that_a_yielding_rule_returns_are_not_lost_in_silence():
    class Mixed(TicTacToe):
        def mark(self, board, move):
            yield Marked(1, move.square)
            return [Result("draw")]

    with pytest.raises(TypeError, match=r"Mixed\.mark both yields and returns"):
        made(Mixed).decide(made(Mixed).start(), Mark("a1"))


def test_every_name_with_one_underscore_is_left_for_a_games_helpers():
    game = made(KuhnPoker)
    taken = {name for name in dir(game) if name[0] == "_" and name[1] != "_"}
    assert taken <= {"_abc_impl", "_is_protocol"}


def test_options_are_declared_once():
    class Options(Settings):
        goal: int = 3

    class WithOptions(Idle):
        options: Options

    assert (WithOptions.options_type, Idle.options_type) == (Options, Settings)


def test_options_that_are_declared_wrongly_are_not_ignored():
    @dataclass
    class Loose:
        goal: int = 3

    with pytest.raises(TypeError, match=r"write `options: YourOptions`.*Settings"):

        class WithDataclass(Idle):
            options: Loose

    with pytest.raises(TypeError, match=r"write `options: YourOptions`.*colon"):

        class WithEquals(Idle):
            options = Box.Options


class Box:
    class Options(Settings):
        goal: int = 3


def test_options_can_be_declared_in_a_topic_and_by_a_dotted_text():
    class Topic:
        options: "Box.Options"

    class WithTopic(Topic, Idle): ...

    assert WithTopic.options_type is Box.Options


def test_a_method_cannot_take_the_engines_name_or_anothers_move():
    with pytest.raises(TypeError, match="every game has `fold`"):

        class Folding(Idle):
            @decides
            def fold(self, state, move: Mark): ...

    with pytest.raises(TypeError, match=r"both mark and Twice\.again are for Mark"):

        class Twice(TicTacToe):
            @decides
            def again(self, state, move: Mark): ...

    with pytest.raises(TypeError, match="needs one of the game's Event classes"):

        @evolves
        def untyped(self, state, event): ...


def test_an_event_with_no_method_is_named():
    with pytest.raises(NotImplementedError, match="no method is marked @evolves for Marked"):
        made(Idle).evolve(State(), Marked(1, "a1"))


class Passed(Event):
    seat: Seat
    to: tuple[Seat, ...]
    cards: tuple[Secret[Card, SeenBy("seat", "to")], ...]


class Drawn(Event):
    seat: Seat
    card: Secret[Card, HiddenFrom("seat")]
    burnt: Secret[Card, SeenBy()]


class Bumped(Event):
    seen_by = SeenBy("seat")
    seat: Seat


@pytest.mark.parametrize(
    ("event", "seat", "seen"),
    [
        (Passed(1, (2,), ("a", "b")), 1, Passed(1, (2,), ("a", "b"))),
        (Passed(1, (2,), ("a", "b")), 2, Passed(1, (2,), ("a", "b"))),
        (Passed(1, (2,), ("a", "b")), 3, Passed(1, (2,), (None, None))),
        (Passed(1, (2,), ("a", "b")), SPECTATOR, Passed(1, (2,), (None, None))),
        (Drawn(1, "a", "b"), 1, Drawn(1, None, None)),
        (Drawn(1, "a", "b"), 2, Drawn(1, "a", None)),
        (Drawn(1, "a", "b"), SPECTATOR, Drawn(1, None, None)),
        (Bumped(1), 1, Bumped(1)),
        (Bumped(1), 2, None),
    ],
)
def test_a_field_says_who_sees_it(event, seat, seen):
    assert with_events(Passed, Drawn, Bumped).as_seen(event, seat, State()) == seen
    forgetful = with_events(Passed, Drawn, Bumped, as_seen=lambda game, event, seat, state: event)
    assert forgetful.as_seen(event, seat, State()) == seen


def test_what_holds_a_secret_type_reveals():
    assert made(KuhnPoker).has_secrets
    assert KuhnPoker.reveals == (Dealt, Shown)
    assert not made(TicTacToe).has_secrets


def test_a_secret_that_would_not_be_kept_cannot_be_written():
    class Pile(Struct):
        top: Secret[Card, SeenBy()]

    class Stacked(Event):
        piles: tuple[Pile, ...]

    class Mistyped(Event):
        card: Secret[Card, SeenBy("set")]

    with pytest.raises(TypeError, match=r"Stacked\.piles has a Secret too deep"):
        with_events(Stacked)
    with pytest.raises(TypeError, match="Mistyped has no field `set`"):
        with_events(Mistyped)
    with pytest.raises(TypeError, match="write Secret"):
        Secret[Card]


Hidden = Secret[Card, SeenBy()]


@dataclass(frozen=True)
class InDataclass:
    top: Hidden


class InNamedTuple(NamedTuple):
    top: Hidden


class InTypedDict(TypedDict):
    top: Hidden


class InGeneric(Struct, Generic[T]):
    top: Hidden
    other: T


@pytest.mark.parametrize(
    "holder", [InDataclass, InNamedTuple, InTypedDict, InGeneric[int], NewType("Back", Hidden)]
)
def test_a_secret_is_found_inside_anything_that_a_log_can_store(holder):
    class Stacked(Event):
        pile: holder

    with pytest.raises(TypeError, match=r"Stacked\.pile has a Secret too deep"):
        with_events(Stacked)


@pytest.mark.parametrize("slip", ["seat", SeenBy, (SeenBy("seat"),)])
def test_a_mistyped_seen_by_is_refused(slip):
    class Peeked(Event):
        seen_by = slip
        seat: Seat

    with pytest.raises(TypeError, match=r"write `seen_by = SeenBy"):
        with_events(Peeked)


def test_seen_by_with_a_type_is_refused_because_it_is_then_a_field():
    class Peeked(Event):
        seat: Seat
        seen_by: SeenBy = SeenBy("seat")

    with pytest.raises(TypeError, match=r"write `seen_by = SeenBy"):
        with_events(Peeked)


@pytest.mark.parametrize("base", [Move, State])
def test_a_secret_outside_an_event_is_refused_because_it_would_hide_nothing(base):
    class Holding(base):
        card: Hidden

    def define():
        class Holder(Game[Holding if base is State else State]):
            @decides
            def hold(self, state, move: Holding if base is Move else Mark): ...

    with pytest.raises(TypeError, match=r"Holding\.card cannot be a Secret"):
        define()


def test_a_position_can_hold_an_event_with_a_secret():
    class Remembering(State):
        last: Drawn | None = None

    class Holder(Game[Remembering]):
        event_types = (Drawn,)

    assert Holder.reveals == (Drawn,)


@pytest.mark.parametrize("seats", [frozenset, list])
def test_seats_can_be_named_by_any_collection(seats):
    class Worn(Event):
        team: seats[Seat]
        card: Secret[Card, HiddenFrom("team")]

    game, event = with_events(Worn), Worn(seats([1, 3]), "a")
    assert [game.as_seen(event, seat, State()).card for seat in (1, 2, 3)] == [None, "a", None]


def test_only_a_field_of_seats_can_say_who_sees():
    class Worn(Event):
        colour: Literal["red", "blue"]
        card: Secret[Card, HiddenFrom("colour")]

    with pytest.raises(TypeError, match=r"Worn\.colour must hold a seat"):
        with_events(Worn)


def test_hiding_whose_card_it_is_does_not_show_it_to_them():
    game = with_events(Drawn, as_seen=lambda game, event, seat, state: replace(event, seat=None))
    assert game.as_seen(Drawn(1, "a", "b"), 1, State()) == Drawn(None, None, None)


def test_reveals_that_a_topic_lists_are_kept():
    class Topic:
        reveals = (Bumped,)

    class WithTopic(Topic, Idle):
        event_types = (Drawn, Bumped)

    assert WithTopic.reveals == (Bumped,)


def test_a_log_whose_events_had_no_tags_still_opens(install, tmp_path, monkeypatch, run):
    install("games", old=f"{__name__}:AsStored")
    match = Match.start("old", ["Ana", "Leo"])
    match.play("mark b2")
    write_log("a.jsonl", match.history)
    assert '"_type":"SquareMarked"' in (tmp_path / "a.jsonl").read_text()
    monkeypatch.setitem(globals(), "AsStored", AsToday)
    install("games", old=f"{__name__}:AsStored")
    assert read_log("a.jsonl").moves[0].events == (SquareMarked("b2"),)
    run("verify", "a.jsonl")
    assert "square-marked" in run("sql", "SELECT type FROM events", "a.jsonl").out


class SquareMarked(Event):
    square: str


class ByClassName(Event, tag="SquareMarked"):
    square: str


class AsToday(Idle):
    name = "old"
    kind = SquareMarked
    event_types = (SquareMarked,)

    def set_up(self):
        return [self.kind("a1")]

    def legal(self, state):
        return [Mark("b2")]

    @decides
    def mark(self, state, move: Mark):
        return [self.kind(move.square)]

    def evolve(self, state, event):
        return state


class AsStored(AsToday):
    kind = ByClassName
    event_types = (ByClassName,)
