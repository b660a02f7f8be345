"""Who must agree to an undo, a redo or an amendment, who is told, and when a question lapses."""

import pytest

from analytics.results.outcomes import Outcome
from cli.web.frames.past import past
from eventcore import Refusal
from eventcore.play.verify import first_divergence
from replays import read_log
from tests.cli.web.test_any_order import Sitting, in_a_loop


def asked(sitting):
    frames = sitting.frames.items()
    return [role for role, frame in frames if frame.question and frame.question.is_for_you]


def test_taking_back_a_draw_that_was_seen_asks_all_the_others_and_tells_everybody(tmp_path):
    async def play():
        sitting = Sitting(tmp_path, "gardens", ["Ana", "Leo", "Eva"])
        for role in "123":
            await sitting.do(role, "move", sitting.frames[role].legal[0].move)
        count = len(sitting.history.moves)
        await sitting.do("1", "move", "spin")
        await sitting.do("1", "undo")
        assert asked(sitting) == ["host", "2", "3"]
        assert sitting.frames["2"].question.warning.startswith("Everybody has seen what chance")
        await sitting.do("3", "agree")
        assert asked(sitting) == ["host", "2"]
        assert len(sitting.history.moves) > count
        frames = await sitting.do("2", "agree")
        assert len(sitting.history.moves) == count
        assert ["Ana took back 'spin'" in each.taken_back for each in frames.values()] == [True] * 5

    in_a_loop(play())


def test_a_move_that_showed_nothing_is_its_players_to_undo_and_to_redo(examples, tmp_path):
    async def play():
        sitting = Sitting(tmp_path, "tic-tac-toe", ["Ana", "Leo"])
        await sitting.do("1", "move", sitting.frames["1"].legal[0].move)
        assert (await sitting.do("1", "undo"))["2"].taken_back
        await sitting.do("2", "redo")
        assert sitting.frames["1"].question.text == "Leo asks Ana to restore:"
        assert not sitting.history.moves
        await sitting.do("1", "agree")
        assert sitting.history.moves
        while not sitting.history.result:
            role = next(role for role in "12" if sitting.frames[role].legal)
            await sitting.do(role, "move", sitting.frames[role].legal[0].move)
        await sitting.do("1", "undo")
        assert sitting.history.result
        assert "saved its log" in sitting.frames["2"].question.warning

    in_a_loop(play())


def test_a_question_outlives_a_note_but_not_a_resignation(tmp_path):
    async def play():
        sitting = Sitting(tmp_path, "gardens", ["Ana", "Leo"], chance="manual")
        await sitting.do("1", "move", "spin")
        await sitting.do("2", "undo")
        assert (await sitting.do("2", "note", "Please"))["1"].question
        frame = (await sitting.do("2", "resign"))["1"]
        assert (frame.question, frame.players[0].has_won) == (None, True)
        with pytest.raises(Refusal, match="Nobody is waiting"):
            await sitting.do("1", "agree")

    in_a_loop(play())


def test_agreeing_to_one_question_never_grants_another(examples, tmp_path):
    async def play():
        sitting = Sitting(tmp_path, "tic-tac-toe", ["Ana", "Leo"])
        for role in "1212":
            await sitting.do(role, "move", sitting.frames[role].legal[0].move)
        read = (await sitting.do("1", "undo"))["2"].question
        assert (await sitting.do("1", "undo"))["2"].question == read
        with pytest.raises(Refusal, match="Another question"):
            await sitting.do("1", "undo", n=0)
        await sitting.do("1", "decline")
        await sitting.do("1", "undo", n=0)
        with pytest.raises(Refusal, match="question has changed"):
            await sitting.do("2", "agree", read.id)
        assert len(sitting.history.moves) == 4
        await sitting.do("2", "agree", sitting.frames["2"].question.id)
        assert not sitting.history.moves

    in_a_loop(play())


SPINS = [
    *("spin", "arrow footprints red"),
    *("spin", "arrow footprints green"),
    *("spin", "arrow drop"),
    *("spin", "arrow sun blue"),
]


async def after_four_spins(folder, **set_up):
    sitting = Sitting(folder, "gardens", ["Ana", "Leo"], chance="manual", **set_up)
    for move in SPINS:
        await sitting.do("host", "move", move)
        if "end" in [each.move for each in sitting.frames["host"].legal]:
            await sitting.do("host", "move", "end")
    return sitting


def test_a_spin_three_turns_ago_is_amended_with_the_rest_of_its_turn(tmp_path):
    async def play():
        sitting = await after_four_spins(tmp_path)
        before = [move.move for move in sitting.history.moves]
        told = await sitting.ask("1", "forecast", n=2, text="arrow cloud")
        assert "choose how that turn went on" in told.text
        assert "cloud se" in [each.move for each in told.then.legal]
        told = await sitting.ask("1", "forecast", n=2, text="arrow cloud\ncloud se")
        assert told.then is None
        assert told.text.endswith("All 9 later moves are kept. Leo must agree.")
        await sitting.do("1", "amend", "arrow cloud\ncloud se", n=2)
        assert [move.move for move in sitting.history.moves] == before
        question = sitting.frames["2"].question
        assert (question.n, question.old, question.new) == (1, before[1], "arrow cloud")
        assert question.moves[0].startswith("4 turns ago (Ana): ")
        assert "end the turn" not in question.moves[0]
        frames = await sitting.do("2", "agree")
        now = [move.move for move in sitting.history.moves]
        assert now == ["spin", "arrow cloud", "cloud se", "end", *before[3:]]
        assert all(frame.taken_back.startswith("Ana amended") for frame in frames.values())

    in_a_loop(play())


def test_a_move_that_would_be_dropped_is_named_with_its_player(tmp_path):
    """The rules' reason speaks to that player as "you", so nobody else is given it."""

    async def play():
        sitting = Sitting(tmp_path, "gardens", ["Ana", "Leo"], chance="manual")
        for move in ("spin", "arrow sun blue", "spin", "arrow sun blue", "sow"):
            await sitting.do("host", "move", move)
        frames = await sitting.do("1", "amend", "arrow drop", n=2)
        dropped = "move 6 (Leo: sow a seed) could no longer be played"
        assert f"{dropped}: " in frames["2"].question.warning
        assert f"{dropped}." in frames["1"].question.warning

    in_a_loop(play())


@pytest.mark.parametrize("policy", ["safe", "off"])
def test_the_undo_policy_holds_for_earlier_positions_even_for_the_host(tmp_path, policy):
    async def play():
        sitting = await after_four_spins(tmp_path, undo=policy)
        then = past(sitting.viewers["host"], sitting.history, 2)
        assert (then.can, then.instead) == ([], None)
        for do in ("undo", "forecast", "amend"):
            with pytest.raises(Refusal, match="undo"):
                await sitting.ask("host", do, n=2, text="arrow drop")
        await sitting.do("1", "note", "Was it red?", n=2)
        assert sitting.frames["2"].notes[0].n == 2

    in_a_loop(play())


def test_a_forecast_tells_nothing_of_a_rivals_hand(examples, tmp_path):
    async def play():
        sitting = Sitting(tmp_path, "hearts", ["Ana", "Leo", "Eva", "Max"])
        for _move in range(30):
            while sitting.table.live.step(formalities=True):
                pass
            sitting.draw()
            role = next(role for role in "1234" if sitting.frames[role].legal)
            await sitting.do(role, "move", sitting.frames[role].legal[0].move)
        told = set()
        for n in range(sitting.frames["1"].steps[-1].n):
            if instead := past(sitting.viewers["1"], sitting.history, n).instead:
                for each in instead.legal[:3]:
                    answer = await sitting.ask("1", "forecast", n=n, text=each.move)
                    told.add(answer.text.partition(". ")[2])
        assert len(told) == 1
        assert "as far as they fit" in told.pop()

    in_a_loop(play())


def test_a_seat_cannot_find_a_rivals_card_by_trying_it_in_place_of_its_own(examples, tmp_path):
    async def play():
        sitting = Sitting(tmp_path, "kuhn-poker", ["Ana", "Leo"], chance="manual")
        for card in "JK":
            await sitting.do("host", "move", f"deal {card}")
        for card in "JQ":
            with pytest.raises(Refusal, match="no other move"):
                await sitting.ask("2", "forecast", n=2, text=f"deal {card}")
        await sitting.do("host", "amend", "deal Q", n=2)
        assert sitting.history.moves[1].move == "deal Q"

    in_a_loop(play())


def test_a_bot_plays_on_for_one_who_resigns_and_who_then_counts_as_last(tmp_path, monkeypatch):
    monkeypatch.setattr("eventcore.play.handover.STAND_IN", "greedy")

    async def play():
        sitting = Sitting(tmp_path, "gardens", ["Ana", "Leo", "bot:random"], seed=1)
        frames = await sitting.do("1", "hand-over")
        assert not frames["2"].players[0].is_person
        assert "Bot (Ana)" in "".join(frames["2"].steps[-1].panels)
        assert "hand-over" not in frames["2"].can
        assert not {"undo", "amend", "resign"} & {*frames["1"].can}
        while not sitting.history.result:
            if not sitting.table.live.step(formalities=True):
                await sitting.do("2", "move", sitting.draw()["2"].legal[-1].move)
        return sitting.table.live.path

    history = read_log(in_a_loop(play()))
    assert first_divergence(history) is None
    assert {move.how for move in history.moves if move.by == 1} == {"bot"}
    assert history.state.result.winners == (1,)
    counted = Outcome.of(history)
    assert (1 in counted.winners, counted.places[0]) == (False, 3)


def test_the_story_has_every_note_that_the_table_allows(tmp_path):
    async def play():
        sitting = Sitting(tmp_path, "gardens", ["Ana", "Leo"])
        for n in range(21):
            await sitting.ask("1", "note", text=f"Note {n}")
        assert len((await sitting.do("1", "note", "Last"))["2"].notes) == 22

    in_a_loop(play())


def test_a_cloud_names_those_whom_it_rains_on(tmp_path):
    async def play():
        sitting = Sitting(tmp_path, "gardens", ["Ana", "Leo"], chance="manual")
        await sitting.do("1", "move", "spin")
        frame = (await sitting.do("1", "move", "arrow cloud"))["1"]
        assert "rain for yourself and Leo" in [each.help for each in frame.legal]

    in_a_loop(play())
