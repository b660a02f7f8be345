"""A game's logs while its rules, events and options change."""

import json
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from eventcore import BadInput, Event, Game, Match, Move, Odds, Refusal, Result, Settings, State
from eventcore.log.abandoned import abandoned_lines
from eventcore.play.verify import first_divergence
from eventcore.testing import check_released_logs
from replays import LogFile, read_log, read_logs
from replays.live import ANYBODY, LiveGame
from tests.logs import forge, lines_of, texts


class Add(Move, frozen=True, tag="add"):
    n: int


class Added(Event, frozen=True, tag="added"):
    n: int


class Pile(State, frozen=True):
    total: int = 0
    turns: int = 0


class First(Game[Pile]):
    """Two players and a die take turns to add to a pile."""

    name = "pile"
    event_types = (Added,)

    def all_moves(self):
        return [Add(1), Add(2), Add(3)]

    def empty_table(self):
        return Pile()

    def to_move(self, state):
        return (state.turns + 1) % 3

    def legal(self, state):
        return [] if state.result else self.all_moves()

    def odds(self, state):
        return Odds("die", self.legal(state), [1] * len(self.legal(state)))

    def decide(self, state, move):
        if move not in self.legal(state):
            raise Refusal("too-many", "that is too many")
        return [*self.added(state, move.n), *[Result("draw")] * (state.total + move.n >= 60)]

    def added(self, state, n):
        return [Added(n)]

    def evolve(self, state, event):
        if isinstance(event, Result):
            return replace(state, result=event)
        return Pile(state.total + event.n, state.turns + 1)


class Stricter(First):
    rules_version = 2

    def legal(self, state):
        return super().legal(state)[: 2 if state.total % 2 else 3]


class Forgetful(Stricter):
    rules_version = 1


class Capped(Stricter):
    def broken_invariants(self, state):
        return iter(["a small pile"] * (state.total > 3))


class NeverFour(Stricter):
    def broken_invariants(self, state):
        return iter(["never four"] * (state.total == 4))


class Doubled(First):
    rules_version = 2

    def added(self, state, n):
        return [Added(6 if n == 3 else n)]


class Padded(Event, frozen=True, tag="added"):
    n: int
    bonus: int = 0


class Extended(First):
    event_types = (Padded,)

    def added(self, state, n):
        return [Padded(n)]


class Counted(Event, frozen=True, tag="counted"):
    total: int


class Options(Settings, frozen=True):
    fast: bool = False


class Split(First):
    """`added` is as it was, and is now followed by the total."""

    rules_version = 2
    event_types = (Added, Counted)
    options_type = Options

    def added(self, state, n):
        return [Added(n), Counted(state.total + n)]

    def evolve(self, state, event):
        return state if isinstance(event, Counted) else super().evolve(state, event)

    def read_older(self, event, rules, state):
        return self.added(state, event["n"]) if event["_type"] == "added" else None


class SplitAndStricter(Split, Stricter):
    pass


class DoubledWithOption(Doubled):
    options_type = Options


class WithOption(First):
    options_type = Options


class Box(Settings, frozen=True):
    size: int


class WithBox(First):
    components_type = Box

    @classmethod
    def read_older_set_up(cls, options, components):
        components.setdefault("size", 60)


@pytest.fixture
def version(install, monkeypatch):
    def version(game):
        monkeypatch.setitem(globals(), "Today", game)
        install("games", pile=f"{__name__}:Today")

    return version


@pytest.fixture
def old(run, version):
    version(First)
    run("new", "pile", "logs/a.jsonl", "-p", "Ana", "-p", "Leo", "--chance", "manual")
    run("move", "logs/a.jsonl", "add 1", "add 3", "add 2", "add 2")
    return Path("logs/a.jsonl")


@pytest.mark.parametrize("game", [Extended, Split, WithOption, WithBox])
def test_an_old_log_verifies_and_plays_on_with_its_bytes_untouched(run, version, old, game):
    stored = old.read_bytes()
    version(game)
    check_released_logs("logs")
    run("repair", old, "b.jsonl")
    assert Path("b.jsonl").read_bytes() == stored
    run("share", old, "c.jsonl")
    assert lines_of("c.jsonl")[0]["rules"] == 1
    assert read_log("c.jsonl").state == read_log(old).state
    run("move", old, "add 1")
    assert old.read_bytes().startswith(stored)
    assert read_log(old).state.total == 9
    run("verify", old)


def test_a_split_event_is_split_once_wherever_it_is_read(run, version, old):
    version(Split)
    run("move", old, "add 1")
    query = "SELECT data ->> 'total' AS total FROM events WHERE type = 'counted' ORDER BY n"
    assert run("sql", query, old, "--csv").out.split() == ["total", "1", "4", "6", "8", "9"]


def test_a_new_option_at_its_default_is_the_same_set_up(run, version):
    for game, games in ((First, 3), (WithOption, 5)):
        version(game)
        run("simulate", "pile", "sims", "--games", games, "--seed", 1, "--jobs", 1)
    assert len({each.header.seed for each in read_logs("sims")}) == len([*read_logs("sims")]) == 5
    [league] = json.loads(run("stats", "sims", "--json").out)["leagues"]
    assert league["variant"]["games"] == 5


def test_a_game_goes_on_as_played_and_is_told_apart(run, version, old):
    version(Stricter)
    assert "--as-played" in run("move", old, "add 1", status=2).err
    stored = old.read_bytes()
    run("move", old, "add 9", "--as-played", status=1)
    assert old.read_bytes() == stored
    run("play", old, "--as-played", typed="add 1")
    run("move", old, "add 3", status=1)
    run("fork", old, "b.jsonl")
    for log in (old, "b.jsonl"):
        said = run("verify", log).out
        assert "moves 1 to 4 were played under other rules" in said
        assert "illegal move at move 2" in said
    run("result", old, "draw")
    assert "rules 1 then 2" in run("stats", old).out


@pytest.mark.parametrize("is_marked", [True, False])
def test_an_amendment_names_the_moves_that_todays_rules_judge_otherwise(
    run, version, old, is_marked
):
    version(Doubled)
    if is_marked:
        run("move", old, "add 1", "--as-played")
    said = run("amend", old, 1, "add 2", "--as-played").out
    assert "so move 2 'add 3' came out differently" in said
    assert "--line 1" in said
    assert "From here the rules are version 2" in run("replay", old).out.splitlines()[0]
    assert "on an abandoned line, different events at move 2" in run("verify", old).out
    run("redo", old, "--line", 1)
    assert read_log(old).state_at(4).total == 8


def test_so_does_its_refusal(run, version, old):
    version(Stricter)
    assert "rules have changed" in run("amend", old, 1, "add 3", "--as-played", status=1).err


def test_so_does_a_fork_with_another_option(run, version, old):
    version(DoubledWithOption)
    said = run("fork", old, "b.jsonl", "--option", "fast=true")
    assert "so move 2 'add 3' came out differently" in said.err
    assert "total: 8 -> 11" in said.out


@pytest.mark.parametrize("game", [Stricter, SplitAndStricter])
def test_a_fork_says_which_rules_its_kept_moves_were_played_by(run, version, old, game):
    version(game)
    run("move", old, "add 1", "--as-played")
    run("fork", old, "b.jsonl")
    assert "other rules (version 1)" in run("verify", "b.jsonl").out
    original, fork = read_log(old), read_log("b.jsonl")
    assert (fork.header.rules, fork.rules) == (1, 2)
    assert [move.events for move in fork.moves] == [move.events for move in original.moves]


def test_the_guard_says_that_reading_a_set_up_takes_a_class_method(version, old):
    class Mistaken(First):
        def read_older_set_up(self, options, components):
            pass

    version(Mistaken)
    with pytest.raises(AssertionError, match="@classmethod"):
        check_released_logs("logs")


def test_a_move_after_the_mark_is_checked_as_any_other(run, version, old):
    version(Stricter)
    run("move", old, "add 1", "add 1", "--as-played")
    *lines, last = lines_of(old)
    forge(old, [*lines, last | {"move": "add 3"}])
    assert "illegal move at move 6" in run("verify", old, status=1).out


def test_a_position_that_breaks_todays_invariants_is_offered_the_fork(run, version, old):
    version(Capped)
    refusal = run("move", old, "add 1", "--as-played", status=2).err
    assert "'a small pile'" in refusal
    assert "eventcore fork" in refusal


def test_so_is_one_that_was_kept_as_played_under_earlier_rules(run, version, old):
    version(Stricter)
    run("move", old, "add 1", "--as-played")
    version(Capped)
    assert "eventcore fork" in run("move", old, "add 1", "--as-played", status=2).err
    run("fork", old, "b.jsonl")
    assert texts(read_log("b.jsonl")) == ["add 1"]
    assert "other rules" not in run("verify", "b.jsonl").out


def test_so_is_one_that_an_undo_goes_back_to(run, version, old):
    version(NeverFour)
    run("move", old, "add 1", "--as-played")
    run("undo", old, "--to", 2)
    assert "'never four'" in run("move", old, "add 1", status=2).err


def test_a_log_of_newer_rules_says_so(run, old):
    header, *others = lines_of(old)
    forge(old, [header | {"rules": 99}, *others])
    assert "needs version 99" in run("verify", old, status=1).out
    assert "needs newer rules" in run("move", old, "add 1", "--as-played", status=2).err
    run("repro", old, status=125)
    with pytest.raises(BadInput, match="needs newer rules"):
        Match(read_log(old)).play("add 1")


def test_the_guard_asks_for_a_new_version_of_changed_rules(version, old):
    version(Forgetful)
    with pytest.raises(AssertionError, match=r"illegal move at move 2.*`rules_version = 2`"):
        check_released_logs("logs")
    version(Stricter)
    check_released_logs("logs")


def test_the_guard_does_not_pass_a_log_that_was_emptied(old):
    old.write_bytes(b"")
    with pytest.raises(AssertionError, match="is empty"):
        check_released_logs("logs")


def test_a_tournament_says_when_its_rules_changed(run, version):
    for game, repeats in ((First, 1), (Stricter, 2)):
        version(game)
        keys = f'game = "pile"\nentrants = ["bot:random", "bot:random"]\nrepeats = {repeats}'
        Path("t.toml").write_text(keys)
        said = run("tournament", "t.toml", "t", "--jobs", 1).out
    assert "2 by version 1 and 2 by version 2" in " ".join(said.split())
    assert len(json.loads(run("stats", "t", "--json").out)["leagues"]) == 2


def act(live, random):
    history = live.history
    match random.choices(["move", "undo", "redo", "amend", "return"], [8, 2, 1, 3, 2])[0]:
        case "move":
            live.step() or live.play(ANYBODY, f"add {random.randint(1, 3)}")
        case "undo":
            live.undo(ANYBODY, max(0, len(history.moves) - random.randint(1, 4)))
            live.resume()
        case "redo":
            live.redo(ANYBODY)
        case "amend":
            n, move = random.randint(1, len(history.moves) or 1), f"add {random.randint(1, 3)}"
            live.amend(ANYBODY, n, [move], drop_rest=random.random() < 0.5)
            assert texts(live.history)[:n] == [*texts(history)[: n - 1], move]
        case "return" if lines := abandoned_lines(history):
            number = random.randint(1, len(lines))
            line = lines[number - 1]
            live.redo(ANYBODY, number)
            assert live.history.moves == [*history.moves[: line[0].n - 1], *line]


@pytest.mark.parametrize("chance", ["seeded", "manual"])
@pytest.mark.parametrize("seed", range(8))
def test_whatever_happens_it_equals_a_fresh_replay_of_what_stands(version, tmp_path, chance, seed):
    """Moves, undos, redos, amendments, returns, a change of rules, and cuts at any byte."""
    version(First)
    random, path = Random(seed), tmp_path / "a.jsonl"
    LogFile.create(path, Match.start("pile", ["Ana", "Leo"], seed=seed, chance=chance))
    for step in range(80):
        if step == 40:
            version(Stricter)
        live = LiveGame(LogFile(path, warn=lambda _text: None))
        live.prepare_to_play(as_played=True)
        live.resume()
        before, size = live.history, len(b"".join(live.history.lines()))
        with suppress(Refusal):
            act(live, random)
        after = live.history
        if len(after.records) > len(before.records) and random.random() < 0.3:
            path.write_bytes(path.read_bytes()[: random.randrange(size, path.stat().st_size - 1)])
            after = before
        found = read_log(path)
        assert (found.moves, found.state) == (after.moves, after.state)
        assert found.state.total == sum(int(text[-1]) for text in texts(found))
        assert not first_divergence(found)
        if step < 40:
            fresh = Match.start("pile", ["Ana", "Leo"], seed=seed, chance=chance)
            for move in texts(found):
                fresh.step() or fresh.play(move)
            assert (texts(fresh.history), fresh.state) == (texts(found), found.state)
