"""What each release printed for its own files is still part of what is printed today."""

import json
from pathlib import Path

import pytest

from analytics import Store
from tests.released.stored import FIRST, SECOND, assert_holds, cases, each_release, output, parsed

# Sentences and labels are for people.
WORDING = ["label", "question", "shows", "model"]
# The first release counted a bye as nothing in the tie-breaks, which is a result to correct.
TIE_BREAKS = ["rank", "buchholz", "sonneborn_berger"]

FIRST_CALLS = {
    "show-gardens.json": ("show logs/gardens.jsonl", []),
    "show-gardens-at-20.json": ("show logs/gardens.jsonl --at 20", []),
    "show-ed-and-wolf.json": ("show logs/ed-and-wolf.jsonl", []),
    "show-safe-undo.json": ("show logs/safe-undo.jsonl", []),
    "replay-gardens.jsonl": ("replay crash/small.jsonl --legal", []),
    "replay-ed-and-wolf.jsonl": ("replay logs/ed-and-wolf.jsonl", []),
    "tournament-swiss.json": ("tournament tournaments/swiss.toml tournaments/swiss", TIE_BREAKS),
    "tournament-people.json": ("tournament tournaments/people.toml tournaments/people", []),
    "stats.json": ("stats simulation logs", WORDING),
    "ratings-logs.json": ("ratings simulation logs/safe-undo.jsonl", [*WORDING, "variant"]),
    "ratings-csv.json": ("ratings logs/club.csv --first-seat", [*WORDING, "variant"]),
    "sql.json": ("sql output/tables.sql logs simulation tournaments/swiss", []),
}
SECOND_CALLS = {
    "show-amended.json": ("show logs/amended.jsonl", []),
    "show-abandoned-line.json": ("show logs/amended.jsonl@1", []),
    "show-declared.json": ("show logs/declared.jsonl", []),
    "show-ed-and-wolf.json": ("show logs/ed-and-wolf.jsonl", []),
    "show-side.json": ("show sides/gardens.jsonl", []),
    "replay-amended.jsonl": ("replay logs/amended.jsonl --legal", []),
    "replay-fork.jsonl": ("replay logs/fork.jsonl", []),
    "stats.json": ("stats simulation logs", WORDING),
    "ratings-csv.json": ("ratings sheets/club.csv --first-seat", WORDING),
    # The id of a sheet's game holds the sheet's whole path.
    "ladder.json": ("ratings sheets/club.csv --ladder", [*WORDING, "game_id"]),
    "sql.json": FIRST_CALLS["sql.json"],
}
CALLS = {FIRST: FIRST_CALLS, SECOND: SECOND_CALLS}


@pytest.mark.parametrize(("release", "name"), cases(CALLS))
def test_the_output_holds(run, release, name):
    call, free = CALLS[release][name]
    promised = output(name)
    if name == "stats.json":
        _allow_for_exact_t(promised)
    assert_holds(parsed(run(*call.split(), "--json").out, name), promised, free)


def _allow_for_exact_t(promised):
    """The releases approximated Student's t to 1%, so a mean's bounds may move as much."""
    means = [
        each
        for answer in promised["answers"]
        if not answer["is_rate"]
        for each in answer["estimates"]
    ]
    for mean in means:
        if mean["low"] is not None:
            error = (mean["high"] - mean["value"]) / 100 + 1e-9
            mean["low"], mean["high"] = (
                pytest.approx(mean[end], abs=error) for end in ("low", "high")
            )


@each_release
def test_a_review_has_its_fields(run):
    """Its figures come from the search, which may get better."""
    found = json.loads(run("review", "crash/crash.jsonl", "--iterations", 5, "--json").out)
    promised = output("review.json")
    assert found.keys() >= promised.keys()
    assert [*map(len, found["chances"])] == [*map(len, promised["chances"])]
    assert all(0 <= chance <= 1 for row in found["chances"] for chance in row)
    assert len(found["swings"]) == 2
    for field in ("swings", "mistakes"):
        assert found[field]
        assert all(row.keys() >= promised[field][0].keys() for row in found[field])


def test_a_duel_has_its_fields(run):
    Path("duel.toml").write_text(
        'game = "gardens"\nentrants = ["bot:greedy", "bot:random"]\n'
        "repeats = 1\nsprt = {elo0 = 0, elo1 = 30}"
    )
    duel = json.loads(run("tournament", "duel.toml", "duel", "--jobs", 1, "--json").out)["duel"]
    assert duel.keys() >= {"pairs", "elo", "margin", "llr", "bounds", "accepted"}
    assert sorted(duel["pairs"]) == [0, 0, 0, 0, 1]
    assert duel["bounds"] == pytest.approx([-2.944, 2.944], abs=1e-3)


@each_release
def test_every_table_has_its_columns():
    with Store("logs") as store:
        for table, promised in output("columns.json").items():
            found = {row["column_name"] for row in store.rows(f"DESCRIBE {table}")}
            assert found >= {*promised}, table
