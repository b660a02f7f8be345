"""Nothing that a caller does with a match can change the game, or spoil its log."""

import pickle
from contextlib import suppress

import pytest
from tic_tac_toe import Mark, Marked, TicTacToe

from eventcore import CHANCE, BadInput, Bot, Event, Game, Match, Refusal, Settings, load_game
from eventcore.games.ed_and_wolf.rules.moves import Die
from eventcore.play.players import parse_entrants
from eventcore.play.registry import BOTS
from eventcore.testing import check_game
from replays import read_log, write_log
from tests.logs import play_randomly, texts


def seated(kind):
    return Match.seat(kind(2, Settings(), Settings()), parse_entrants(["Ana", "Leo"]))


def scribble(value):
    for part in value.values() if isinstance(value, dict) else ():
        scribble(part)
    with suppress(AttributeError):
        value.clear()


@pytest.mark.parametrize("name", ["gardens", "ed-and-wolf"])
def test_nothing_that_a_game_hands_out_can_change_it(name):
    played = play_randomly(Match.start(name, ["Ana", "Leo"], seed="3")).history
    game = played.game
    for n in range(len(played.moves)):
        state = played.state_at(n)
        scribble(game.view(state))
        for move in [*game.legal(state)]:
            scribble(game.decide(state, move))
        scribble(game.legal(state))
        if game.to_move(state) == CHANCE:
            scribble(game.odds(state).moves)
            scribble(game.odds(state).weights)
    for value in (game.moves_by_text, game.all_moves(), game.set_up()):
        scribble(value)
    again = play_randomly(Match.start(name, ["Ana", "Leo"], seed="3")).history
    assert (texts(again), again.state) == (texts(played), played.state)
    assert game.moves_by_text


def test_a_list_that_a_plug_in_keeps_is_not_handed_on():
    class Thrifty(TicTacToe):
        kept = [Mark("a1"), Mark("b2")]

        def legal(self, state):
            return self.kept

    seated(Thrifty).legal.reverse()
    assert Thrifty.kept == [Mark("a1"), Mark("b2")]


def test_a_game_can_be_sent_to_another_process():
    game = load_game("gardens")
    assert game.moves_by_text == pickle.loads(pickle.dumps(game)).moves_by_text


def test_a_whole_number_is_a_seed():
    assert Match.start("gardens", ["Ana", "Leo"], seed=7).history.header.seed == "7"


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"chance": "Manual"}, "choose from seeded, manual"),
        ({"undo": "never"}, "choose from free, safe, off"),
        ({"seed": 1.5}, "the seed must be text"),
        ({"tags": {"round": 1}}, "a tag must be text"),
        ({"options": {"coop": object()}}, "options"),
        ({"players": "Ana"}, "must be a list"),
        ({"players": ["Ana", 2]}, "a player must be text"),
    ],
)
def test_a_wrong_set_up_is_refused(wrong, message):
    with pytest.raises(BadInput, match=message):
        Match.start("gardens", **{"players": ["Ana", "Leo"], **wrong})


@pytest.mark.parametrize("move", [Mark("z9"), Mark(["a1"]), Die(1), 3, None])
def test_a_move_with_a_wrong_field_is_refused(move):
    match = seated(TicTacToe)
    with pytest.raises(Refusal, match="is not a move"):
        match.play(move)
    assert not match.history.records


class Shouted(Event, frozen=True, tag="shouted"):
    text: str


@pytest.mark.parametrize(
    ("event", "message"),
    [
        (Shouted("hi"), "Shouted is missing from the `event_types`"),
        (Marked(99, "a1"), r"cannot hold this move: .*seat"),
    ],
)
def test_an_event_that_would_not_read_back_is_refused(event, message):
    class Careless(TicTacToe):
        def decide(self, state, move):
            return [event]

        def evolve(self, state, event):
            return state

    match = seated(Careless)
    with pytest.raises(BadInput, match=message):
        match.play("mark a1")
    assert not match.history.records


class Listed(Event, frozen=True, tag="result"):
    n: int
    cell: list[int]


class Listing(TicTacToe):
    name = "listing"
    event_types = (Listed,)

    def decide(self, state, move):
        return [Listed(1, (1, 2))]

    def evolve(self, state, event):
        return state


def test_events_that_would_not_fold_as_they_are_read_back_are_refused():
    class Hashing(Listing):
        def evolve(self, state, event):
            return {(1, 2): state}[event.cell]

    with pytest.raises(BadInput, match="as they are read back"):
        seated(Hashing).play("mark a1")


def test_an_event_that_looks_like_a_record_does_not_split_the_log(install, tmp_path):
    install("games", listing=f"{__name__}:Listing")
    match = seated(Listing)
    for _move in range(3):
        match.play("mark a1")
    write_log(tmp_path / "a.jsonl", match.history)
    assert len(read_log(tmp_path / "a.jsonl").moves) == 3


def test_a_set_up_that_would_not_read_back_is_refused():
    class Careless(TicTacToe):
        def set_up(self):
            return [Shouted("hi")]

    with pytest.raises(BadInput, match="the set-up cannot be read"):
        seated(Careless)


def test_a_line_past_the_readers_limit_is_not_written(tmp_path):
    class Loud(TicTacToe):
        event_types = (Marked, Shouted)

        def decide(self, state, move):
            return [Shouted("a" * 2**20)]

        def evolve(self, state, event):
            return state

    (match := seated(Loud)).play("mark a1")
    with pytest.raises(BadInput, match="limit of 1 MiB"):
        write_log(tmp_path / "a.jsonl", match.history)
    assert not [*tmp_path.iterdir()]


def test_the_rules_alone_make_a_game():
    needed = ("name", "mark", "marked", *Game.__abstractmethods__)
    bare = type("Bare", (Game,), {name: vars(TicTacToe)[name] for name in needed})
    check_game(bare(2, Settings(), Settings()), range(2))
    assert bare.title == "tic-tac-toe"


def test_a_plugged_in_bot_is_asked_even_when_it_has_no_choice(monkeypatch):
    asked = []

    class Listener(Bot):
        name = "listener"

        def choose(self, turn):
            asked.append(len(turn.moves) + 1)
            return turn.legal[0]

    monkeypatch.setitem(BOTS._loaded, "listener", Listener)
    match = Match.start("gardens", ["bot:listener", "bot:random"], seed=3)
    match.advance()
    assert asked == [move.n for move in match.history.moves if move.by == 1]


def test_a_seat_cannot_move_twice_at_once(examples):
    match = Match.start("goofspiel", ["Ana", "Leo"])
    match.advance()
    match.play("2: bid 5")
    with pytest.raises(Refusal, match="it is not your move"):
        match.play("2: bid 6")
