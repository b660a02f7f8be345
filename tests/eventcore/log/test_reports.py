"""A note reaches the maintainers, and takes no secret of anybody else's with it."""

import re
from pathlib import Path

import pytest

from eventcore import Match
from eventcore.log import remarks
from eventcore.log.records import Note
from eventcore.log.reports import notes_in_whole, shared
from replays import read_log, write_log
from tests.logs import texts

pytestmark = pytest.mark.usefixtures("examples")


def notes_in(history):
    return [record for record in history.records if isinstance(record, Note)]


def poker(*moves):
    match = Match.start("kuhn-poker", ["Ana", "Leo"], chance="manual", undo="free")
    for move in moves:
        match.play(move)
    return match


def test_a_side_has_only_its_own_notes_and_they_are_found_in_the_whole_log():
    whole = poker("deal J", "deal K", "bet").history
    notes = [remarks.note(whole, f"seat {seat}", 2, seat) for seat in (1, 2, None)]
    assert [[note.text for note in notes_in(shared(whole, seat))] for seat in (0, 1, 2)] == [
        [],
        ["seat 1"],
        ["seat 2"],
    ]
    report = shared(whole, 2)
    assert report.number_of(notes_in(report)[0].at) == 2
    assert notes_in_whole(report, whole) == [notes[1]]
    assert notes_in_whole(report, poker("deal J", "deal K", "bet").history) == []


def test_a_report_is_the_same_whatever_the_others_hold_and_write(monkeypatch):
    monkeypatch.setattr("time.time_ns", lambda: 10**18)
    monkeypatch.setattr("time.time", lambda: 10**9)
    reports = []
    for card in "JQ":
        whole = poker(f"deal {card}", "deal K").history
        remarks.note(whole, f"I hold the {card}", seat=1)
        remarks.note(whole, "odd", seat=2)
        reports.append(shared(whole, 2).lines())
    assert reports[0] == reports[1]


@pytest.mark.parametrize("game", ["kuhn-poker", "gardens"])
def test_a_note_on_a_move_that_was_undone_arrives_with_that_move(game, tmp_path):
    if game == "gardens":
        match, noted, instead = Match.start(game, ["Ana", "Leo"], chance="manual"), "arrow drop", ""
        match.play("spin")
    else:
        match, noted, instead = poker("deal J", "deal K"), "bet", "check"
    match.play(noted)
    remarks.note(match.history, "odd", seat=1)
    match.undo()
    if instead:
        match.play(instead)
    write_log(tmp_path / "a.jsonl", shared(match.history, 1))
    report = read_log(tmp_path / "a.jsonl")
    [note] = notes_in(report)
    assert report.line_to(note.at)[-1].move == noted
    assert len(report.moves) == len(match.history.moves)
    assert note.seat == (None if game == "gardens" else 1)


def test_the_player_is_told_to_send_the_log(run):
    said = run("play", "gardens", "-p", "Ana", "-p", "Leo", "--log", "a.jsonl", typed="note odd\n")
    assert "To report a problem, send a.jsonl to" in " ".join(said.err.split())


def test_a_seat_of_a_secret_game_is_given_its_side_to_send(run):
    write_log("a.jsonl", poker("deal J", "deal K").history)
    assert "when the game is over" in " ".join(run("note", "a.jsonl", "I saw both").out.split())
    said = run("note", "a.jsonl", "odd", "--seat", 2).out
    report = read_log(Path(re.search(r"\S+\.jsonl", said)[0]))
    assert "J" not in texts(report)[0]
    assert [note.text for note in notes_in(report)] == ["odd"]


@pytest.mark.parametrize(("is_misread", "rules"), [(False, 1), (True, 2)])
def test_a_side_names_the_rules_that_played_it_if_it_can(monkeypatch, tmp_path, is_misread, rules):
    match = poker("deal J", "deal K", "bet")
    game = type(match.history.game)
    monkeypatch.setattr(game, "rules_version", 2)
    monkeypatch.setattr(game, "read_older", lambda *_given: [] if is_misread else None)
    write_log(tmp_path / "a.jsonl", side := shared(match.history, 1))
    assert side.header.rules == rules
    assert read_log(tmp_path / "a.jsonl").moves == side.moves
