import pytest

from eventcore import Match
from eventcore.present import story
from tests.logs import play_randomly

GAMES = {"gardens": 3, "ed-and-wolf": 2, "hearts": 4, "goofspiel": 3, "pig": 2, "kuhn-poker": 2}


def played(game, players, moves=150):
    names = ["Ana", "Leo", "Eva", "Max"][:players]
    return play_randomly(Match.start(game, names, seed="1"), moves)


def lines(history, count=99, end=None):
    return [f"{turn.who}: {turn.summary}" for turn in story.last_turns(history, count, end)]


@pytest.mark.parametrize("game", GAMES)
def test_every_move_is_in_one_turn_of_whoever_made_it(examples, game):
    history = played(game, GAMES[game]).side(1)
    turns = story.last_turns(history, 999)
    numbers = [n for turn in turns for n in range(turn.first, turn.last + 1)]
    assert numbers == [move.n for move in history.moves]
    for turn in turns:
        movers = {move.by for move in history.moves[turn.first - 1 : turn.last]} - {"chance"}
        assert turn.summary
        assert movers <= {turn.seat} or (turn.seat is None and len(movers) > 1)
        assert {story.turn_at(history, n) for n in (turn.first, turn.last)} == {turn}


def test_bids_made_at_once_are_one_turn_and_keep_their_secret(examples):
    match = Match.start("goofspiel", ["Ana", "Leo", "Eva"], chance="manual")
    for move in ["prize 5", "bid 1", "bid 2", "bid 3", "prize 6", "bid 4", "bid 5"]:
        match.play(move)
    assert lines(match.side(3)) == [
        "chance: prize 5",
        "everybody: bids of 1, 2, 3",
        "chance: prize 6",
        "Ana and Leo: Ana ?, Leo ?",
    ]


def test_an_earlier_position_tells_nothing_of_what_came_after(examples):
    match = Match.start("pig", ["Ana", "Leo"], chance="manual")
    for move in ["roll", "die 4", "roll", "die 1", "roll"]:
        match.play(move)
    assert lines(match.history) == ["Ana: roll, die 4, roll, die 1", "Leo: roll"]
    assert lines(match.history, end=2) == ["Ana: roll, die 4"]
    assert lines(match.history, end=0) == []


def test_the_last_turns_cost_no_more_late_in_a_game(monkeypatch):
    history, asked = played("ed-and-wolf", 2).history, set()
    state_at = history.state_at
    monkeypatch.setattr(history, "state_at", lambda n: asked.add(n) or state_at(n))
    first = story.last_turns(history, 3)[0].first
    assert min(asked, default=first) >= first - 3 > 100


def test_the_last_to_pass_shares_the_turn_of_the_others(examples):
    match = Match.start("hearts", ["Ana", "Leo", "Eva", "Max"], seed="1")
    while len([move for move in match.history.moves if move.mover]) < 13:
        seat = match.to_move
        match.play(
            str(match.game.legal_for(match.state, seat)[0]), seat=seat
        ) if seat else match.step()
    for seen in (match.history, *map(match.side, range(5))):
        _deal, passing, lead = story.last_turns(seen, 99)
        assert (passing.who, lead.first) == ("everybody", len(seen.moves))
