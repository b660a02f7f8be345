"""What records add up to, and those that make no sense where they stand."""

import pytest

from eventcore import BadInput, Match, Refusal
from eventcore.log.history import History, Inconsistent
from eventcore.log.records import DeclaredResult, Note, Redo, Undo
from eventcore.log.undo import moves_kept
from eventcore.translation import language
from tests.logs import texts


def played(*moves):
    match = Match.start("gardens", ["Ana", "Leo"], chance="manual")
    for move in moves:
        match.play(move)
    return match


def test_a_redo_must_name_the_last_undo():
    match = played("spin", "arrow drop")
    match.undo()
    match.undo()
    history = match.history
    earlier, last = history.records[-2:]
    with pytest.raises(Inconsistent):
        history.add(Redo(earlier.hash, time=0))
    history.add(Redo(last.hash, time=0))
    assert texts(history) == ["spin"]


def test_a_redo_needs_an_undo():
    history = played("spin").history
    with pytest.raises(Inconsistent):
        history.add(Redo(history.last_hash, time=0))


def test_an_undo_must_go_back_to_an_earlier_move():
    history = played("spin").history
    with pytest.raises(Inconsistent):
        history.add(Undo(history.hash_at(1), 0, time=0))


def test_a_remark_must_be_about_a_move_that_stands():
    match = played("spin")
    undone = match.history.hash_at(1)
    match.undo()
    with pytest.raises(Inconsistent):
        match.history.add(Note(undone, "odd", time=0))


@pytest.mark.parametrize(("winners", "seat"), [((3,), None), ((1,), 3)])
def test_a_result_names_only_seats_at_the_table(winners, seat):
    history = played().history
    result = DeclaredResult(history.last_hash, "win", winners, "report", "", seat, time=0)
    with pytest.raises(Inconsistent):
        history.add(result)
    assert (history.result, history.records) == (None, [])


@pytest.mark.parametrize("n", [-1, 2])
def test_there_is_no_position_before_the_start_or_after_the_last_move(n):
    with pytest.raises(BadInput, match=f"no move {n}"):
        played("spin").history.state_at(n)


def test_positions_are_the_same_in_whatever_order_they_are_asked_for():
    moves = ["spin", "arrow drop", "end", "spin", "arrow sun blue"]
    live = played(*moves).history
    stored = History(live.game, live.header, live.records)
    for n in (2, 0, 3, 5, 1, 4):
        assert stored.state_at(n) == played(*moves[:n]).state


def test_there_is_nothing_to_undo_after_the_last_move():
    with pytest.raises(Refusal) as refused:
        played("spin").undo(to=1)
    assert refused.value.rule == "nothing-to-undo"


def test_a_player_with_no_name_is_numbered_in_the_readers_language():
    history = Match.start("gardens", ["Ana", "Player 2"]).history
    restore = language.set("es")
    try:
        assert history.names == {1: "Ana", 2: "Jugador 2"}
    finally:
        language.reset(restore)


def test_safe_undo_cannot_take_back_a_seeded_draw_on_its_own():
    match = Match.start("gardens", ["Ana", "Leo"], undo="safe")
    match.play("spin")
    match.advance()
    with pytest.raises(Refusal) as refused:
        match.undo(to=1)
    assert refused.value.rule == "undo-past-draw"


def test_a_history_that_has_been_looked_at_takes_in_further_moves():
    live = played("spin", "arrow drop").history
    follower = History(live.game, live.header)
    for n, record in enumerate(live.records):
        assert follower.state == live.state_at(n)
        follower.add(record)
    assert follower.state == live.state


def test_only_the_seat_that_typed_the_last_move_can_undo_it():
    history = played("spin").history
    assert moves_kept(history, seat=1) == moves_kept(history)
    with pytest.raises(Refusal, match="is Ana's"):
        moves_kept(history, seat=2)
