import threading

import pytest

from eventcore import BadInput, Crashed, Match, Refusal
from eventcore.bots.builtin.random import RandomBot
from replays import LogFile, read_log
from replays.live import ANYBODY, LiveGame, Request
from tests.logs import texts

TURN = ["spin", "arrow drop", "end"]


@pytest.fixture
def start(tmp_path):
    def start(*moves, players=("Ana", "Leo"), **set_up):
        match = Match.start("gardens", players, chance="manual", **set_up)
        for move in moves:
            match.play(move)
        return LiveGame(LogFile.create(tmp_path / "a.jsonl", match))

    return start


def refusal(live, action, *arguments):
    before = live.path.read_bytes()
    with pytest.raises(Refusal) as refused:
        action(*arguments)
    assert live.path.read_bytes() == before
    return refused.value.rule


def test_a_repeated_request_changes_nothing(start):
    live = start()
    for request in (Request(seat=1), Request(after=3), Request(after=6, seat=1)):
        live.play_all(request, TURN)
        assert refusal(live, live.play_all, request, TURN) in ("not-your-move", "stale-position")


def test_a_position_is_stale_after_an_undo_even_if_as_many_moves_stand(start):
    live = start("spin", "arrow drop")
    seen = Request(position=live.history.position)
    other = LiveGame(LogFile(live.path))
    other.undo(ANYBODY)
    other.play(ANYBODY, "arrow footprints red")
    assert refusal(live, live.play, seen, "end") == "stale-position"


def test_a_seat_plays_no_further_than_its_own_turn(start):
    live = start()
    assert refusal(live, live.play_all, Request(seat=1), [*TURN, "spin"]) == "not-your-move"
    with pytest.raises(BadInput, match="no seat 3"):
        live.play(Request(seat=3), "spin")


def test_a_seat_takes_back_only_its_own_moves(start):
    live = start(*TURN, "spin")
    assert refusal(live, live.undo, Request(seat=1)) == "not-your-move"
    assert refusal(live, live.undo, Request(seat=2), 2) == "not-your-move"
    assert [move.move for move in live.undo(Request(seat=2))] == ["spin"]
    assert refusal(live, live.redo, Request(seat=1)) == "not-your-move"


def test_a_note_that_is_sent_twice_is_kept_once(start):
    live = start("spin")
    assert live.note(Request(after=1), "odd") == live.note(Request(after=1), "odd")
    assert len(live.history.records) == 2


def test_watchers_hear_of_what_is_on_disk_whoever_wrote_it(start):
    live, heard = start(), []
    live.watch(lambda news: heard.append((news[-1].move, texts(read_log(live.path))[-1])))
    live.play(ANYBODY, "spin")
    LiveGame(LogFile(live.path)).play(ANYBODY, "arrow drop")
    assert live.catch_up()
    assert heard == [("spin", "spin"), ("arrow drop", "arrow drop")]


def seeded(path):
    return LiveGame(LogFile.create(path, Match.start("gardens", ["Ana", "Leo"], seed=3)))


def test_playing_through_is_one_write_of_what_steps_would_play(tmp_path):
    through, stepped, writes = seeded(tmp_path / "a.jsonl"), seeded(tmp_path / "b.jsonl"), []
    through.watch(writes.append)
    for _turn in range(12):
        move = through.situation().legal[-1]
        through.play_through(ANYBODY, move)
        stepped.play(ANYBODY, move)
        while stepped.step(formalities=True):
            pass
    ours, theirs = (read_log(live.path).moves for live in (through, stepped))
    assert [(each.move, each.how) for each in ours] == [(each.move, each.how) for each in theirs]
    assert {each.how for each in ours} == {"typed", "seeded", "automatic"}
    assert len(writes) == 12


def test_a_move_stands_though_the_draw_after_it_fails(tmp_path, monkeypatch):
    live = seeded(tmp_path / "a.jsonl")
    monkeypatch.setattr("eventcore.rules.chance.draw", lambda *_arguments: 1 / 0)
    played = live.play_through(ANYBODY, "spin")
    assert read_log(live.path).records == [played]
    with pytest.raises(Crashed):
        live.step()


def test_a_watcher_that_fails_is_no_crash_and_stops_no_other(start):
    live, heard = start(), []
    live.watch(lambda _news: 1 / 0)
    live.watch(heard.extend)
    played = live.play(ANYBODY, "spin")
    assert heard == read_log(live.path).records == [played]


def test_a_thinking_bot_keeps_nobody_waiting_and_its_stale_thought_is_dropped(start, monkeypatch):
    live = start(*TURN, players=["Ana", "bot:random"])
    is_thinking, may_answer = threading.Event(), threading.Event()

    def slowly(_bot, turn):
        is_thinking.set()
        assert may_answer.wait(30)
        return turn.legal[0]

    monkeypatch.setattr(RandomBot, "choose", slowly)
    (thinker := threading.Thread(target=live.step)).start()
    assert is_thinking.wait(30)
    live.undo(ANYBODY)
    may_answer.set()
    thinker.join()
    assert texts(read_log(live.path)) == TURN[:2]
    assert live.redo(ANYBODY)


def test_after_an_undo_the_bots_wait_until_they_are_told_to_go_on(start):
    live = start(*TURN, players=["Ana", "bot:random"])
    live.step()
    live.undo(ANYBODY, 3)
    assert live.step() is None
    live.resume()
    assert live.step().by == 2


def test_of_many_threads_that_answer_one_position_one_is_heard(start):
    live, granted = start(), []

    def answer(request):
        try:
            granted.append(live.play(request, TURN[request.after % 3]))
        except Refusal:
            return

    for n in range(12):
        threads = [threading.Thread(target=answer, args=[Request(after=n)]) for _ in range(4)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    assert granted == read_log(live.path).records
    assert len(granted) == 12
