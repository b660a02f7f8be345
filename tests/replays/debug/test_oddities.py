"""What is wrong but does not crash: notes, divergences, and games that went on as played."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from eventcore import Crashed, Match, Odds, Refusal
from eventcore.games.gardens import Gardens
from eventcore.games.gardens.rules.events import CloudPlaced, Sowed, TableLaid, Walked
from eventcore.log.records import RulesChanged
from eventcore.log.remarks import take_up_todays_rules
from replays import read_log, write_log
from tests.logs import make_log, play_randomly, texts
from tests.replays.debug.test_repro import NASTY, run_test


@pytest.fixture(autouse=True)
def _little_patience(monkeypatch):
    """The search then ends by its count of tries, which is the same on any machine."""
    monkeypatch.setattr("replays.debug.shrink.PATIENCE", 500)


def last(history, kind):
    return next(m for m in reversed(history.moves) if any(type(e) is kind for e in m.events))


def change(monkeypatch, method, kind, how):
    """Passes every event of a kind that `decide` or `set_up` gives through `how`."""
    old = getattr(Gardens, method)
    new = lambda *given: [how(e) if type(e) is kind else e for e in old(*given)]  # noqa: E731
    monkeypatch.setattr(Gardens, method, new)


def walk_further(event):
    return replace(event, steps=event.steps + 1)


def refuse(_event):
    raise Refusal("too-dry", "it is too dry")


def fill_in(old, new):
    test = Path("test_it.py")
    assert old in test.read_text()
    test.write_text(test.read_text().replace(old, new))


def fails():
    with pytest.raises(AssertionError):
        run_test("test_it.py")


@pytest.fixture
def played():
    """A game of Gardens, which is not written yet."""
    return play_randomly(Match.start("gardens", ["Ana", "Leo"], seed="1"), 100)


def test_a_noted_move_keeps_its_events_and_its_test_passes_once_they_change(
    run, played, monkeypatch
):
    noted = last(played.history, Sowed)
    played.note(NASTY, noted.n)
    write_log("a.jsonl", played.history)
    assert "\x1b" not in run("shrink", "a.jsonl", "b.jsonl").out
    small = read_log("b.jsonl")
    assert small.state_at(len(small.moves) - 1) == played.history.state_at(noted.n - 1)
    assert (small.moves[-1].move, small.moves[-1].events) == (noted.move, noted.events)
    assert (small.records[-1].text, small.records[-1].at) == (NASTY, small.position)
    run("verify", "b.jsonl")
    run("repro", "b.jsonl", "--pytest", "test_it.py")
    assert f"    {noted.events[0]!r},\n" in Path("test_it.py").read_text()
    fails()
    change(monkeypatch, "decide", Sowed, refuse)
    run_test("test_it.py")
    fill_in("EXPECTED = None", "EXPECTED = 'needs-sun'")
    fails()
    fill_in("'needs-sun'", "'too-dry'")
    run_test("test_it.py")


def test_line_picks_a_note_on_a_draw_a_formality_or_the_set_up(run, played):
    history = played.history
    draw, cloud = last(history, Walked), last(history, CloudPlaced)
    end = next(m for m in history.moves[cloud.n :] if m.move == "end")
    for n in (draw.n, end.n, 0):
        played.note(f"odd {n}", n)
    write_log("a.jsonl", history)
    kept = [[draw], history.moves[end.n - 2 : end.n], []]
    for line, moves in enumerate(kept, len(history.records) - 1):
        run("shrink", "a.jsonl", new := f"{line}.jsonl", "--line", line)
        small = read_log(new)
        ending = small.moves[-len(moves) :]
        assert [(m.move, m.events) for m in ending] == [(m.move, m.events) for m in moves]
        assert history.records[line - 2].text in run("repro", new, "--pytest", "test_it.py").out
        fails()
        fill_in("EXPECTED = None", "EXPECTED = RECORDED")
        run_test("test_it.py")
        Path("test_it.py").unlink()


@pytest.mark.parametrize("name", ["RainsOnlyOnTheMover", "GrowsForNothing", "LeadsHeartsEarly"])
def test_a_shrunk_notes_test_passes_once_the_bug_is_fixed(run, examples, install, name):
    """The rules overlook a seat, fold right events wrongly, or allow a card too many."""
    from tests import quiet_bugs

    install("games", **quiet_bugs.ENTRY_POINTS)
    write_log("a.jsonl", quiet_bugs.noted_game(bug := getattr(quiet_bugs, name)))
    run("shrink", "a.jsonl", "b.jsonl", "--seconds", 0.2)
    run("repro", "b.jsonl", "--all", "--pytest", "test_it.py")
    fails()
    with quiet_bugs.fixed(bug):
        run_test("test_it.py")


def test_a_note_whose_move_has_been_fixed_is_not_shrunk(run, played, monkeypatch):
    first = next(m for m in played.history.moves if type(m.events[0]) is Sowed)
    played.note("odd", first.n)
    write_log("a.jsonl", played.history)
    change(monkeypatch, "decide", Sowed, refuse)
    line = len(played.history.records) + 1
    assert "no longer play" in run("shrink", "a.jsonl", "b.jsonl", "--line", line, status=2).err


@pytest.mark.parametrize(
    ("how", "finding"),
    [(lambda event: replace(event, left=0), "different events"), (refuse, "illegal move")],
)
def test_a_divergence_is_kept_and_the_old_rules_can_confirm_it(
    run, played, monkeypatch, how, finding
):
    write_log("a.jsonl", played.history)
    odd = last(played.history, CloudPlaced)

    def new_rules(patch):
        change(patch, "decide", CloudPlaced, lambda e: how(e) if e == odd.events[0] else e)
        patch.setattr(Gardens, "rules_version", Gardens.rules_version + 1)

    with monkeypatch.context() as patch:
        new_rules(patch)
        assert "copied from the original" in run("shrink", "a.jsonl", "b.jsonl").out
        small = read_log("b.jsonl")
        assert len(small.moves) < odd.n / 2
        assert small.moves[-1].events == odd.events
        report = run("repro", "b.jsonl", "--pytest", "test_it.py", status=1).out
        assert f"{finding} at move {len(small.moves)} '{odd.move}'" in report
        fails()
    run("verify", "b.jsonl")
    run_test("test_it.py")
    new_rules(monkeypatch)
    fill_in("EXPECTED = RECORDED", "EXPECTED = CHANGED_TO")
    run_test("test_it.py")


def lay_another_table(monkeypatch):
    change(monkeypatch, "set_up", TableLaid, lambda event: replace(event, sun="ne"))


def test_another_set_up_needs_no_move(run, monkeypatch):
    make_log("a.jsonl")
    with monkeypatch.context() as patch:
        lay_another_table(patch)
        run("shrink", "a.jsonl", "b.jsonl")
        assert texts(read_log("b.jsonl")) == []
        assert "another table" in run("repro", "b.jsonl", "--pytest", "test_it.py", status=1).out
        fails()
    run_test("test_it.py")


def test_a_wrong_draw_has_a_test_but_no_shorter_game(run, monkeypatch):
    make_log("a.jsonl")
    odds = Gardens.odds
    with monkeypatch.context() as patch:
        loaded = lambda o: Odds(o.source, o.moves, [99, *o.weights[1:]])  # noqa: E731
        patch.setattr(Gardens, "odds", lambda *given: loaded(odds(*given)))
        assert "this log's seed" in run("shrink", "a.jsonl", "b.jsonl", status=2).err
        assert "wrong draw" in run("repro", "a.jsonl", "--pytest", "test_it.py", status=1).out
        fails()
    run_test("test_it.py")


def crash_after_going_on(played, monkeypatch, *, needs):
    """The game goes on as played, and then placing a cloud crashes in positions that `needs`."""
    decide = Gardens.decide

    def buggy(game, state, move):
        events = decide(game, state, move)
        return 1 / 0 if type(events[0]) is CloudPlaced and needs(state) else events

    take_up_todays_rules(played.history, as_played=True)
    monkeypatch.setattr(Gardens, "decide", buggy)
    with pytest.raises(Crashed):
        play_randomly(played)
    write_log("a.jsonl", played.history)
    return lambda: monkeypatch.setattr(Gardens, "decide", decide)


@pytest.mark.parametrize("table_too", [False, True])
def test_a_crash_after_going_on_as_played_is_reproduced_from_the_stored_events(
    run, monkeypatch, table_too
):
    played = play_randomly(Match.start("gardens", ["Ana", "Leo"], seed="1"), 40)
    change(monkeypatch, "decide", Walked, walk_further)
    if table_too:
        lay_another_table(monkeypatch)
    fix = crash_after_going_on(played, monkeypatch, needs=lambda _state: True)
    assert "It still happens" in run("repro", "a.jsonl", "--pytest", "test_it.py", status=1).out
    test = Path("test_it.py").read_text()
    assert ("    Walked(" in test, "    TableLaid(" in test) == (True, table_too)
    with pytest.raises(Crashed, match="ZeroDivisionError"):
        run_test("test_it.py")
    run("shrink", "a.jsonl", "b.jsonl")
    assert texts(small := read_log("b.jsonl")) == ["spin", "arrow cloud"]
    assert RulesChanged not in map(type, small.records)
    fix()
    run_test("test_it.py")
    assert "It no longer happens" in run("repro", "a.jsonl").out


def test_moves_that_only_other_rules_allow_stay_in_a_shrunk_log(run, monkeypatch):
    played = play_randomly(Match.start("gardens", ["Ana", "Leo"], seed="1"), 40)
    kept = texts(played.history)
    sown = last(played.history, Sowed)
    legal = Gardens.legal
    no_sowing = lambda *given: [m for m in legal(*given) if str(m) != "sow"]  # noqa: E731
    monkeypatch.setattr(Gardens, "legal", no_sowing)
    change(monkeypatch, "decide", Sowed, refuse)

    def is_sown(state):
        garden = played.game.view(state)["gardens"][sown.events[0].garden]
        return any(garden[piece] for piece in ("seed", "sapling", "tree"))

    crash_after_going_on(played, monkeypatch, needs=is_sown)
    said = run("shrink", "a.jsonl", "b.jsonl").out
    assert f"Moves 1 to {len(kept)} were played under other rules" in said
    small = texts(read_log("b.jsonl"))
    assert small[: len(kept)] == kept
    assert len(small) <= len(kept) + 4
    assert "It still happens" in run("repro", "b.jsonl", status=1).out
    run("shrink", "a.jsonl", "c.jsonl", "--check", "! grep -q sowed {}", "--seconds", 0.3)
    assert texts(read_log("c.jsonl")) == kept


def test_a_note_from_before_the_rules_changed_is_still_reached(run, played, monkeypatch):
    played.note("odd", last(played.history, CloudPlaced).n)
    change(monkeypatch, "decide", Walked, walk_further)
    take_up_todays_rules(played.history, as_played=True)
    write_log("a.jsonl", played.history)
    run("repro", "a.jsonl", "--pytest", "test_it.py")
    fails()
    run("shrink", "a.jsonl", "b.jsonl")
    assert read_log("b.jsonl").records[-1].text == "odd"
