"""Every front end tells the same of a seat that its person left to a bot."""

import pytest

from analytics.results.outcomes import Outcome
from cli.shared.recent import summary
from cli.terminal.board import board
from cli.terminal.transcript import transcript
from cli.web.frames import steps
from eventcore import Match
from eventcore.log.reports import shared
from eventcore.log.undo import take_back
from eventcore.play.handover import hand_over
from eventcore.present import narration, story, views

VERDICT = "Leo and Eva win. Ana had resigned, and so counts as last."


def play(match, moves=10_000):
    while moves and not match.result:
        if match.to_move:
            legal = match.game.legal_for(match.state, match.to_move)
            best = max(legal, key=lambda move: match.game.appeal(match.state, move))
            match.play_as("typed", str(best), match.to_move)
        else:
            match.step()
        moves -= 1
    return match.history


@pytest.fixture(scope="module")
def won_by_the_bot():
    for seed in range(20):
        match = Match.start("gardens", ["Ana", "Leo", "Eva"], seed=str(seed))
        play(match, 10)
        hand_over(match.history, 1)
        if play(match).state.result.winners == (1,):
            return match.history
    raise AssertionError("the first seat never won")


def test_there_is_one_verdict(won_by_the_bot):
    history, last = won_by_the_bot, len(won_by_the_bot.moves)
    assert history.result.winners == Outcome.of(history).winners == (2, 3)
    assert views.position(history, last)["result"]["winners"] == (2, 3)
    assert summary(history)[-1] == narration.standing(history, last) == VERDICT
    told = [line.plain for line in transcript(history, last, undone=False, changes=False)]
    assert told[-1] == VERDICT
    assert "wins" not in " ".join(told)
    assert "Leo and Eva win." in "".join(story.panels_at(history, last))


def test_the_board_and_the_story_say_from_when_a_bot_played(won_by_the_bot):
    history = won_by_the_bot
    for n, has_left in ((9, False), (10, True)):
        assert ("Bot (Ana)" in board(history, n).plain) == has_left
        assert ("Bot (Ana)" in "".join(steps.step(history, n).panels)) == has_left
    assert story.last_turns(history, 1)[0].who == "Bot (Ana)"


def test_every_side_knows_of_it_even_after_an_undo(examples):
    match = Match.start("goofspiel", ["Ana", "Leo", "Eva"], seed="1")
    history = play(match, 8)
    match.side(2)
    hand_over(history, 1)
    assert [*narration.remarks(match.side(2))] == [8]
    take_back(history, 4)
    play(match)
    for seen in (history, match.side(2), shared(history, 2)):
        assert [*narration.remarks(seen)] == [4]
        assert (seen.places[0], seen.result) == (3, history.result)
        assert "Ana had resigned" in narration.standing(seen, len(seen.moves))
