import pytest

from eventcore import Match, Refusal
from eventcore.log.remarks import give_up
from replays import read_log, write_log
from tests.logs import texts


def table(*moves, players=("Ana", "Leo"), **set_up):
    match = Match.start("gardens", players, seed="7", **set_up)
    for move in moves:
        match.play(move)
        match.advance()
    return match


def manual(*moves, **set_up):
    return table(*moves, chance="manual", **set_up)


def refusal(action):
    with pytest.raises(Refusal) as refused:
        action()
    return refused.value.rule


def test_an_undone_move_never_comes_back(tmp_path):
    match = manual("spin", "arrow drop")
    match.undo()
    match.play("arrow cloud")
    match.undo()
    match.redo()
    write_log(tmp_path / "a.jsonl", match.history)
    reloaded = read_log(tmp_path / "a.jsonl")
    assert texts(reloaded) == ["spin", "arrow cloud"]
    assert reloaded.state == manual("spin", "arrow cloud").state
    assert len(reloaded.records) == 6
    assert refusal(Match(reloaded).redo) == "nothing-to-redo"


def test_undo_takes_back_the_last_typed_move_with_the_draws_and_bots_moves_after_it():
    match = table("spin", players=["Ana", "bot:greedy"])
    while str(match.legal[-1]) != "end":
        match.play(match.legal[0])
    before = texts(match.history)
    match.play("end")
    match.advance()
    taken_back = match.undo()
    assert texts(match.history) == before
    assert {move.how for move in taken_back} == {"typed", "bot", "seeded"}
    assert match.redo() == taken_back


def test_free_undo_records_that_a_draw_was_seen_and_the_same_one_comes_again():
    match = table("spin")
    seen = texts(match.history)
    match.undo()
    assert match.history.records[-1].draws == 1
    match.play("spin")
    match.advance()
    assert texts(match.history) == seen


def test_undo_is_unlimited_and_redo_restores_one_undo_at_a_time():
    moves = ["spin", "arrow drop", "end"] * 3
    match = manual(*moves)
    for _move in moves:
        match.undo()
    assert refusal(match.undo) == "nothing-to-undo"
    for n in range(1, len(moves) + 1):
        match.redo()
        assert texts(match.history) == moves[:n]


def test_a_new_move_clears_redo():
    match = manual("spin", "arrow drop")
    match.undo()
    match.play("arrow cloud")
    assert refusal(match.redo) == "nothing-to-redo"


def test_safe_undo_stops_at_a_draw():
    assert refusal(table("spin", undo="safe").undo) == "undo-past-draw"


def test_safe_undo_stops_at_another_players_move():
    match = manual("take seed", "take tree", players=["Ana", "Leo", "Sam"], undo="safe")
    assert refusal(lambda: match.undo(to=0)) == "undo-past-player"
    assert [move.move for move in match.undo()] == ["take tree"]


def test_safe_undo_corrects_a_manual_draw_only_while_it_is_the_last_move():
    assert len(manual("spin", "arrow cloud", undo="safe").undo()) == 1
    later = manual("spin", "arrow cloud", "cloud nw", undo="safe")
    assert refusal(lambda: later.undo(to=1)) == "undo-past-draw"


@pytest.mark.parametrize(
    ("moves", "rule"),
    [
        (["spin", "arrow drop"], "undo-past-draw"),
        (["spin", "arrow drop", "end"], "undo-past-draw"),
        (["spin", "arrow drop", "end", "spin"], "undo-past-player"),
    ],
)
def test_safe_undo_goes_no_further_in_small_steps(tmp_path, moves, rule):
    match = manual(*moves, undo="safe")
    match.undo()
    assert refusal(match.undo) == rule
    write_log(tmp_path / "a.jsonl", match.history)
    assert refusal(Match(read_log(tmp_path / "a.jsonl")).undo) == rule


def test_undo_can_be_off():
    assert refusal(manual("spin", undo="off").undo) == "undo-off"


def test_a_declared_result_cannot_be_undone():
    match = manual("spin")
    give_up(match.history, [1])
    assert refusal(match.undo) == "result-declared"


def test_a_refusal_adds_no_record():
    match = manual("spin")
    for action in (match.redo, lambda: match.play("end"), lambda: match.undo(to=5)):
        refusal(action)
    assert len(match.history.records) == 1
