"""Nothing that a player gets tells of unseen moves, of a lack of choice, or of the coming draw."""

import asyncio
import json

import pytest

from cli.web.frames import Frames
from cli.web.links import Links
from cli.web.table import Viewer
from cli.web.tables import Tables
from eventcore import Match, Refusal
from eventcore.coach.estimates import Estimator
from eventcore.log.records import Played
from eventcore.log.sides import seen_move
from eventcore.play.players import parse_entrants
from eventcore.testing import check_game
from replays import LogFile, read_log, read_logs
from replays.live import ANYBODY, LiveGame
from tests.eventcore.testing.games import made
from tests.logs import texts
from tests.replays.live.games import Blind, CountedShield, Grid, Marked, Shield, Try

STRAIGHT = ["try 1", "try 2", "try 3", "try 4"]
BUMPING = ["try 1", "try 2", "try 3", "try 1", "try 3", "try 4"]


@pytest.fixture
def start(install, tmp_path):
    def start(game, **set_up):
        install("games", **{game.name: f"{game.__module__}:{game.__name__}"})
        match = Match.start(game.name, ["Ana", "Leo"], **set_up)
        return LiveGame(LogFile.create(tmp_path / "a.jsonl", match))

    return start


@pytest.mark.parametrize("game", [Shield, CountedShield])
def test_a_pass_that_would_tell_the_hand_is_asked_for_and_an_end_is_not(start, game):
    live = start(game, chance="manual")
    live.play_through(ANYBODY, "deal junk")
    assert live.step(formalities=True) is None
    assert texts(live.history) == ["deal junk"]
    live.play_through(ANYBODY, "say pass")
    assert [(move.move, move.how) for move in live.history.moves[1:]] == [
        ("say pass", "typed"),
        ("say end", "automatic"),
    ]


def test_a_game_with_unseen_moves_passes_the_checks():
    check_game(made(Blind), range(3))


def test_the_commands_show_a_seat_the_same_whatever_it_did_not_see(install, run, tmp_path):
    install("games", blind="tests.replays.live.games:Blind")

    def shown(moves):
        for old in tmp_path.glob("*.jsonl"):
            old.unlink()
        run("new", "blind", "a.jsonl", "-p", "Ana", "-p", "Leo", "--undo", "free")
        run("move", "a.jsonl", *moves)
        run("share", "a.jsonl", "b.jsonl", "--seat", 1)
        position = json.loads(run("show", "a.jsonl", "--seat", 1, "--json").out)
        return [
            position["moves"],
            [(move.n, move.move) for move in read_log("b.jsonl").moves],
            run("replay", "a.jsonl", "--seat", 1).out,
            run("note", "a.jsonl", "odd", "--at", 4).out,
            run("undo", "a.jsonl", "--seat", 1, "--after", 4, status=None),
            run("undo", "a.jsonl", "--to", 9, status=None),
            run("undo", "a.jsonl", "--to", 2).out,
            run("redo", "a.jsonl").out,
            run("amend", "a.jsonl", 4, "try 5").out,
        ]

    straight = shown(STRAIGHT)
    assert straight[0] == 4
    assert shown(BUMPING) == straight


def test_a_viewer_gets_no_frame_for_an_unseen_move_and_can_still_ask(start, tmp_path):
    live, tables = start(Blind), Tables(Links(tmp_path / "links"), "")

    async def lay():
        return tables.add(live)

    table = asyncio.run(lay())
    frames, sent = Frames(viewer := Viewer("1", table.place.keys["1"], "en"), table, tables), []
    for move in BUMPING:
        live.play(ANYBODY, move)
        sent += filter(None, [frames.next(), frames.next()])
        table.request(viewer, sent[-1].position).check(live.history)
    assert [[step.n for step in frame.steps] for frame in sent] == [[1], [2], [3], [4]]
    assert [frame.position[:2] for frame in sent] == ["1.", "2.", "3.", "4."]


def test_a_frame_reads_only_the_moves_that_are_new(start, tmp_path, monkeypatch):
    live, tables = start(Blind), Tables(Links(tmp_path / "links"), "")

    async def lay():
        return tables.add(live)

    table = asyncio.run(lay())
    frames = Frames(viewer := Viewer("1", table.place.keys["1"], "en"), table, tables)
    for move in BUMPING[:-1]:
        live.play(ANYBODY, move)
        frames.next()
    read = []
    monkeypatch.setattr(
        "eventcore.log.sides.seen_move", lambda *given: read.append(given[2].n) or seen_move(*given)
    )
    live.play(ANYBODY, BUMPING[-1])
    table.request(viewer, frames.next().position)
    assert read == [6]


def test_a_side_follows_undo_and_a_review_finds_the_seats_position():
    match = Match.seat(made(Blind), parse_entrants(["A", "B"]), undo="free")
    for move in [*BUMPING, "try 5"]:
        match.play(move)
    assert {*Estimator(match.history, 5, 0).as_known(7, 1)} == {Try(2), Try(4), Try(5)}
    for kept, seen in [(7, 5), (6, 4), (5, 3), (3, 3), (2, 2)]:
        if kept < 7:
            match.undo(to=kept)
        assert [move.n for move in match.side(1).moves] == [*range(1, seen + 1)]


@pytest.mark.parametrize(("undo", "kept"), [("safe", 2), ("off", 2), ("free", 0)])
def test_a_refusal_that_tells_a_draw_binds_the_moves_before_it(tmp_path, undo, kept):
    match = Match.start("gardens", ["Ana", "Leo"], seed=7, undo=undo)
    live = LiveGame(LogFile.create(tmp_path / "a.jsonl", match))
    with pytest.raises(Refusal):
        live.play_all(ANYBODY, ["spin", "spin"])
    assert len(read_log(live.path).moves) == kept


def test_people_who_play_a_secret_game_alone_get_deals_of_their_own(install, run, tmp_path):
    install("games", cards="tests.eventcore.testing.games:Cards")
    terms = 'game = "cards"\nformat = "round-robin"\nseats = 1\nentrants = ["Ana", "Leo"]\n'
    (tmp_path / "solo.toml").write_text(terms)
    run("tournament", "solo.toml", "logs", status=None)
    seeds = [each.header.seed for each in read_logs("logs")]
    assert len(seeds) == len({*seeds}) == 2


def test_a_secret_that_happens_to_be_none_hides_its_move_like_any_other():
    marked = Played(1, (Marked(1, None),), "typed", "try 1", 1, time=0)
    assert seen_move(made(Blind), Grid(), marked, 2).move == "?"
