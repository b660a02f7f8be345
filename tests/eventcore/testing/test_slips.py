"""An author's slips are named before they trouble a bot or a player."""

import pytest

from eventcore import BadInput, Move, Refusal, Result
from eventcore.testing import check_game, given
from eventcore.testing.results import check_results
from tests.eventcore.testing.games import DECK, Cards, Drew, Laid, Table, made


class Together(Cards):
    cooperative = True


SHARED = [Result.of_scores([n, n]) for n in range(5)]


@pytest.mark.parametrize(
    ("game", "results", "message"),
    [
        (Cards, SHARED, "write `cooperative = True`"),
        (Cards, [Result("win")], "a win has winners"),
        (Together, [Result("win", (1,))], "every seat wins, or none does"),
        (Together, [*SHARED, Result("nobody")], "Give every result its `scores`"),
    ],
)
def test_results_that_do_not_fit_the_game(game, results, message):
    with pytest.raises(AssertionError, match=message):
        check_results(made(game), results)


def test_but_a_shared_score_fits_a_cooperative_game_and_rivals_may_always_tie_at_nothing():
    check_results(made(Together), SHARED)
    check_results(made(Cards), SHARED[:1] * 10)


def test_a_dead_end_that_only_the_bots_meet():
    class Stuck(Cards):
        def legal(self, state):
            return () if state.turns == 4 and state.scores[0] == 9 else super().legal(state)

    with pytest.raises(AssertionError, match=r"no move is legal, after \['draw"):
        check_game(made(Stuck), [0])


def test_a_scenario_names_the_move_that_is_refused():
    with pytest.raises(Refusal, match="The move was 'play 2', and chance was to move"):
        given(made(Cards), "draw 1", "play 2")


def test_the_result_is_told_as_a_sentence():
    assert made(Cards).narrate(Result("draw"), {}) == "The game is over."


def test_a_side_that_cannot_follow_a_rare_line_is_named_with_its_moves():
    class Forgetful(Cards):
        def evolve(self, state, event):
            if isinstance(event, Laid) and None in self.hand(state) and state.scores[0] == 9:
                raise ValueError("not in the hand")
            return super().evolve(state, event)

    with pytest.raises(AssertionError, match=r"fails on the side of .* after \['draw.*not in the"):
        check_game(made(Forgetful), [0])


def test_wrong_teams_are_named():
    class FromZero(Cards):
        teams = ((0,), (1,))

    with pytest.raises(AssertionError, match="`teams` of cards must be"):
        check_game(made(FromZero), [0])


def test_a_table_size_that_the_game_does_not_declare():
    with pytest.raises(AssertionError, match=r"is for 1–3 players, not 4.*`seat_counts`"):
        check_game(made(Cards, 4), [0])


def test_a_failure_at_another_table_size_names_that_size():
    class ForTwo(Cards):
        def empty_table(self):
            return Table(DECK, ((), ()), (0, 0))

        def turn(self, state):
            return state.turns % 2 + 1

        def legal(self, state):
            return [super().legal(state)][abs(len(self.seats) - 2)]

    with pytest.raises(Exception, match=r"table of 1, which `seat_counts` allows"):
        check_game(made(ForTwo), [0])


def test_a_narration_of_none_is_not_blamed_on_a_side():
    class Silent(Cards):
        def narrate(self, event, names):
            return None if isinstance(event, Drew) else super().narrate(event, names)

    with pytest.raises(AssertionError, match=r'^`narrate` returned None for Drew\(.*return ""'):
        check_game(made(Silent), [0])


def test_a_move_that_holds_a_list():
    class Meld(Move):
        cards: list[int]

        def __str__(self):
            return "meld"

    class Melding(Cards):
        def all_moves(self):
            return [*super().all_moves(), Meld([1, 2])]

    with pytest.raises(AssertionError, match=r"Meld\(cards=\[1, 2\]\).*Use a tuple"):
        check_game(made(Melding), [0])


def test_a_scenario_names_a_move_that_the_game_does_not_have():
    with pytest.raises(BadInput, match=r"cards has no move 'play one'. The nearest are 'play "):
        given(made(Cards), "play one")


@pytest.mark.parametrize(
    ("hook", "slip", "message"),
    [
        ("draw_within", lambda *given: "a board", "`draw_within` must return a rich.text.Text"),
        ("read_aloud", lambda *given: "a board", "`read_aloud` must return a list of lines"),
        ("sum_up", lambda *given: "drew\nand played", "`sum_up` must give one line"),
        ("panels_after", lambda *given: [][0], "list index out of range"),
    ],
)
def test_each_way_to_show_a_game_is_tried(hook, slip, message):
    with pytest.raises(Exception, match=message):
        check_game(made(type("Slipping", (Cards,), {hook: slip})), [0])
