"""What users stored with a release opens, whole, in every later one."""

import json
import shutil
from hashlib import sha256

import pytest
from jsonschema import Draft202012Validator

from eventcore.play.registry import GAMES
from eventcore.present import views
from eventcore.testing import check_released_logs
from replays import read_log, read_logs
from replays.files.schema import schema
from tests.logs import GOLDEN, hash_of, lines_of

LOGS = sorted(path.name for path in GOLDEN.glob("*.jsonl"))


def holds(found, promised):
    """JSON may gain fields, but never lose or change one."""
    if isinstance(promised, dict):
        return all(key in found and holds(found[key], promised[key]) for key in promised)
    if isinstance(promised, list):
        return len(found) == len(promised) and all(map(holds, found, promised))
    return found == promised


def test_no_golden_file_has_changed():
    for line in (GOLDEN / "SHA256SUMS").read_text().splitlines():
        digest, name = line.split()
        assert sha256((GOLDEN / name).read_bytes()).hexdigest() == digest, name


@pytest.mark.parametrize("name", LOGS)
def test_a_golden_log_shows_the_position_that_it_always_did(run, name):
    shown = json.loads(run("show", GOLDEN / name, "--json").out)
    assert holds(shown, json.loads((GOLDEN / name).with_suffix(".json").read_text()))
    assert len(read_log(GOLDEN / name).records) == len(lines_of(GOLDEN / name)) - 1


def test_the_golden_logs_are_sound_unless_the_rules_have_a_new_version():
    release = GOLDEN.with_name("release-1")
    for folder in (GOLDEN, release / "logs", release / "simulation", release / "tournaments"):
        check_released_logs(folder)


def test_they_hold_every_kind_of_record_and_event():
    histories = list(read_logs(GOLDEN))
    records = {record.__struct_config__.tag for each in histories for record in each.records}
    assert records == {"move", "undo", "redo", "note", "hint", "crash", "result"}
    events = {type(e) for each in histories for move in views.moves(each) for e in move["events"]}
    events |= {type(event) for each in histories for event in each.setup_events}
    assert events >= {*GAMES["gardens"].event_types, *GAMES["ed-and-wolf"].event_types}


@pytest.mark.parametrize("name", LOGS)
def test_another_program_can_check_the_hashes_and_the_schema(name):
    lines, previous = lines_of(GOLDEN / name), ""
    validator = Draft202012Validator(schema(GAMES[lines[0]["game"]]))
    for line in lines:
        assert (previous := hash_of(previous, line)) == line["hash"]
    # Most moves differ only in their number and time, and the validator is slow.
    distinct = {json.dumps(line | {"n": 0, "time": 0, "hash": ""}): line for line in lines}
    for line in distinct.values():
        validator.validate(line)
        assert not validator.is_valid({**line, "extra": 1})


@pytest.mark.parametrize("game", ["gardens", "ed-and-wolf"])
def test_golden_components_load(run, game):
    run("new", game, "a.jsonl", "--components", GOLDEN / f"{game}.toml")
    assert read_log("a.jsonl").header.game == game


def test_a_golden_tournament_goes_on(run):
    shutil.copytree(GOLDEN / "swiss", "swiss")
    run("result", "swiss/round-002/table-01.jsonl", "Ana", "--reason", "reported")
    report = json.loads(run("tournament", GOLDEN / "swiss.toml", "swiss", "--json").out)
    assert (report["standings"][0]["name"], report["standings"][0]["points"]) == ("Ana", 2)
    assert not report["outstanding"]
