"""All that each release's docs/python-api.md names."""

import doctest
import inspect
import re
from pathlib import Path
from pkgutil import resolve_name
from random import Random

import msgspec
import pytest

from analytics import Problem, Store
from eventcore import (
    CHANCE,
    AtOnce,
    BadInput,
    Bot,
    Catalogue,
    Crashed,
    EventcoreError,
    Forfeit,
    Game,
    History,
    Match,
    Refusal,
    Result,
    Settings,
    load_game,
)
from eventcore.testing import Scenario, given
from replays import DamagedLog, LogFile, NotSaved, read_log, write_log
from tests.released.stored import FIRST, SECOND, cases, each_release, parsed

NAMES = {
    "eventcore": "CHANCE BadInput Bot Catalogue Count Crashed Event EventcoreError Forfeit Game "
    "History Match Move Names Odds Refusal Result Seat Settings State Turn __version__ load_game "
    "SPECTATOR AtOnce Dice Die Endless MoveRange Rules deck_odds without",
    "eventcore.testing": "Scenario check_game check_released_logs given",
    "replays": "DamagedLog LogFile NotSaved read_log read_logs write_log",
    "replays.rl": "Environment",
    "analytics": "Problem Store",
}
PAGES = {FIRST: ["python-api"], SECOND: ["python-api", "at-once", "dice", "many-moves", "secrets"]}


@pytest.mark.parametrize("module", NAMES)
def test_every_name_is_where_it_was(module):
    found = resolve_name(module)
    for name in NAMES[module].split():
        assert hasattr(found, name), name
        assert name in found.__all__, "type checkers would call it private"


@pytest.mark.parametrize(("release", "name"), cases(PAGES))
def test_the_examples_run_as_they_stood(plug_ins, name, tmp_path_factory, monkeypatch):
    page = Path(f"docs/{name}.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path_factory.mktemp("empty"))
    text = "\n".join(re.findall(r"^```pycon\n(.*?)^```", page, re.MULTILINE | re.DOTALL))
    # Who wins depends on how well `greedy` plays, and a result may gain fields.
    text = text.replace("Result(kind='win', winners=(2,))", "Result(kind=..., winners=(...)...)")
    examples = doctest.DocTestParser().get_doctest(text, {}, name, None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (failed, attempted) == (0, text.count(">>> "))


def default_of(parameter, name):
    """A Struct's signature shows a factory in place of the value that it makes."""
    if repr(parameter.default) != "<factory>":
        return parameter.default
    fields = {field.name: field for field in msgspec.structs.fields(resolve_name(name))}
    return fields[parameter.name].default_factory()


@each_release
def test_every_call_takes_the_arguments_that_it_did():
    for line in Path("output/signatures.txt").read_text().splitlines():
        name, parameters = re.fullmatch(r"(.*?)\((.*)\)", line).groups()
        then = inspect.signature(eval(f"lambda {parameters}: None")).parameters
        now = inspect.signature(resolve_name(name)).parameters
        for place, old in enumerate(then.values()):
            if old.kind in (old.VAR_POSITIONAL, old.VAR_KEYWORD):
                assert old.kind in [each.kind for each in now.values()], line
                continue
            assert old.name in now, line
            new = now[old.name]
            assert new.kind in (old.kind, old.POSITIONAL_OR_KEYWORD), line
            # None leaves the choice to the game, and a released game chooses as before.
            is_the_games = (old.name, new.default) == ("undo", None)
            assert old.default in (old.empty, default_of(new, name)) or is_the_games, line
            assert old.kind == old.KEYWORD_ONLY or [*now].index(old.name) == place, line
        for new in (now[added] for added in now.keys() - then.keys()):
            is_variadic = new.kind in (new.VAR_POSITIONAL, new.VAR_KEYWORD)
            assert is_variadic or new.default is not new.empty, line


def test_a_game_has_no_more_to_define_than_it_had():
    common = {"empty_table", "evolve"}
    assert Game.__abstractmethods__ <= {*common, "to_move", "legal", "decide"}
    assert AtOnce.__abstractmethods__ <= {*common, "waiting", "legal_for", "decide_for"}
    assert Bot.__abstractmethods__ == {"choose"}


def test_a_games_attributes_have_their_defaults():
    assert (Game.seat_counts, Game.rules_version, Game.cooperative) == (range(2, 3), 1, False)
    assert (Game.formalities, Game.turn_event, Game.ascii_glyphs) == (frozenset(), None, {})
    assert (Game.lowest_wins, [*Game.reveals], Game.option_titles) == (False, [], {})
    assert Game.options_type is Game.components_type is Bot.settings_type is Settings


def test_a_games_attributes_and_methods_answer():
    game = load_game("gardens", players=3, options={"coop": True})
    assert (game.name, game.seats, game.cooperative) == ("gardens", range(1, 4), True)
    assert (game.options.coop, game.components.clouds) == (True, 8)
    assert str(game.title).startswith("Gardens")
    assert game.turn_event in game.event_types
    assert game.formalities == {game.moves_by_text["end"]}
    assert (game.folder() / "components.toml").is_file()
    assert [*game.scores(Result("win", (1, 3)))] == [1, 0, 1]
    assert [*game.scores(Result("draw"))] == [1 / 3] * 3
    assert [*game.scores(Result("nobody"))] == [0, 0, 0]
    assert game.fold(game.empty_table(), game.set_up()) == game.start()
    spinning = game.after(game.start(), game.moves_by_text["spin"])
    odds = game.odds(spinning)
    assert game.to_move(spinning) == CHANCE == 0
    assert dict(zip(map(str, odds.moves), odds.weights, strict=True))["arrow drop"] == 2


def test_a_match_and_its_history():
    with Match.start(
        "gardens",
        ["Ana", "Leo"],
        seed="7",
        options={"coop": True},
        components="tournaments/short.toml",
        chance="manual",
        undo="free",
        tags={"club": "north"},
    ) as match:
        history, start = match.history, match.state
        assert isinstance(history, History)
        assert (match.to_move, match.waits_for_person, match.result) == (1, True, None)
        match.play(match.legal[0])
        assert (match.to_move, match.waits_for_person, match.step()) == (CHANCE, True, None)
        drawn = match.play("arrow drop")
        assert (drawn.n, drawn.by, drawn.how, drawn.source) == (2, "chance", "typed", "spinner")
        assert [move.move for move in match.undo(to=0)] == ["spin", "arrow drop"]
        assert (len(history.moves), history.state) == (0, start)
        assert [move.move for move in match.redo()] == ["spin", "arrow drop"]
        assert match.note("early", at=1).at == history.moves[0].hash
        assert (len(history.records), history.state_at(0)) == (5, start)
        assert (history.game, history.result) == (match.game, None)
        assert history.names == {1: "Ana", 2: "Leo"}
        for header in (history.header, match.rematch().history.header):
            assert (header.chance, header.tags) == ("manual", {"club": "north"})
            assert (header.options["coop"], header.components["clouds"]) == (True, 2)


def test_the_lines_of_a_log_have_their_fields_as_attributes():
    def assert_has(found, stored):
        for name, value in stored.items():
            if name == "_type":
                continue
            assert hasattr(found, name), name
            if isinstance(value, str | int):
                assert getattr(found, name) == value, name

    for log in [
        "logs/gardens.jsonl",
        "crash/small.jsonl",
        "tournaments/swiss/round-002/table-02.jsonl",
    ]:
        history = read_log(log)
        lines = parsed(Path(log).read_text(encoding="utf-8"), log)
        for found, stored in zip([history.header, *history.records], lines, strict=True):
            assert_has(found, stored)


class Quitter(Bot):
    name = "quitter"

    def choose(self, turn):
        assert (turn.seat, len(turn.moves), turn.state) == (1, 0, turn.game.start())
        assert [str(move) for move in turn.legal] == ["spin"]
        assert turn.random().random() == Random(turn.luck).random()
        assert isinstance(self.settings, Settings)
        raise Forfeit("not today")


class Faulty(Bot):
    name = "faulty"

    def choose(self, turn):
        raise ZeroDivisionError


def test_a_bot_sees_its_turn_and_may_forfeit_or_crash(install):
    install("bots", quitter=f"{__name__}:Quitter", faulty=f"{__name__}:Faulty")
    match = Match.start("gardens", ["bot:quitter", "Ana"])
    match.advance()
    assert (match.result.kind, match.result.winners) == ("win", (2,))
    assert match.history.records[-1].reason == "not today"

    match = Match.start("gardens", ["bot:faulty", "Ana"])
    with pytest.raises(Crashed) as crashed:
        match.step()
    assert isinstance(crashed.value.error, ZeroDivisionError)
    assert match.history.records[-1].error == "ZeroDivisionError"


def test_errors():
    assert issubclass(Refusal, EventcoreError)
    assert issubclass(BadInput, EventcoreError)
    with pytest.raises(BadInput):
        load_game("no-such-game")
    with pytest.raises(Refusal) as refused:
        Match.start("gardens", ["Ana", "Leo"]).redo()
    assert refused.value.rule == "nothing-to-redo"


def test_log_files():
    match = Match.start("gardens", ["Ana", "Leo"])
    first, second = LogFile.create("new.jsonl", match), LogFile("new.jsonl")
    with pytest.raises(BadInput):
        write_log("new.jsonl", match.history)
    with pytest.raises(BadInput):
        LogFile.create("new.jsonl", match)
    first.match.note("first")
    first.save()
    second.match.note("second")
    with pytest.raises(NotSaved):
        second.save()
    assert [record.text for record in second.match.history.records] == ["first"]


def test_a_damaged_log_is_an_error_or_a_problem():
    log = Path("logs/safe-undo.jsonl")
    log.write_bytes(log.read_bytes().replace(b'"move":"spin"', b'"move":"spun"', 1))
    with pytest.raises(DamagedLog):
        read_log(log)
    with Store("logs", "crash/crash.jsonl", jobs=1) as store:
        (problem,) = store.problems
        assert store.connection.sql("SELECT count(*) FROM games").fetchall() == [(3,)]
    assert isinstance(problem, Problem)
    assert (Path(problem.log).name, problem.line, problem.kind) == (log.name, 2, "damaged")
    assert problem.reason


def test_scenarios():
    game = load_game("gardens")
    scenario = given(game, state=game.start())
    assert isinstance(scenario, Scenario)
    assert scenario.legal == ["spin"]
    assert scenario.when("spin").outcome == [{"_type": "spun", "seat": 1}]
    scenario.then(*game.decide(scenario.state, game.moves_by_text["spin"])).after("arrow drop")
    scenario.when("spin").then_refused("one-spin").then_nothing_breaks()
    scenario.then_it_can_be_shown(["Ana", "Leo"])
    scenario.then_a_bot_can_choose("bot:greedy")
    with pytest.raises(AssertionError):
        scenario.then_refused("another-rule")


def test_a_catalogue():
    _ = Catalogue(__file__)
    assert _("{name} wins", name="Ana") == str(_.later("{name} wins", name="Ana")) == "Ana wins"
    assert [_.plural("{n} drop", "{n} drops", n) for n in (1, 2)] == ["1 drop", "2 drops"]


def test_an_environment():
    env = resolve_name("replays.rl:Environment")("gardens", 2, {"coop": False}, "ansi")
    env.reset(seed=7)
    assert env.agents == ["player_1", "player_2"]
    env.step(env.moves.index("spin"))
    env.save("episode.jsonl")
    assert [move.move for move in read_log("episode.jsonl").moves] == ["spin", "arrow sun purple"]
