"""Every request, from every role, in any order. `TABLES=200` tries that many seeds of each game."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import msgspec
import pytest

from cli.shared.protocol import Action, ViewerRequest
from cli.web.frames import Frames
from cli.web.frames.past import alternatives, past, preview
from cli.web.frames.steps import story_before
from cli.web.links import WATCH, Links
from cli.web.requests import grant
from cli.web.tables import Tables
from eventcore import SPECTATOR, BadInput, Match, Refusal
from eventcore.log.records import Crash
from eventcore.log.sides import holds_secrets, side_of
from eventcore.play.turns import is_person
from eventcore.play.verify import first_divergence
from eventcore.present import narration, story
from eventcore.present.cards import ShownTo
from replays import LogFile
from replays.live import LiveGame
from replays.live.situation import Sides

SEEDS = range(int(os.environ.get("TABLES", 1)))
STEPS = 150
GAMES = {
    "gardens": ["Ana", "Leo", "Eva", "bot:random"],
    "ed-and-wolf": ["Ana", "Leo"],
    "tic-tac-toe": ["Ana", "Leo"],
    "kuhn-poker": ["Ana", "Leo"],
    "goofspiel": ["Ana", "Leo"],
    "hearts": ["Ana", "Leo", "bot:random", "Eva"],
    "blind": ["Ana", "Leo"],
}
WEIGHTS = dict.fromkeys(Action.__args__, 3) | {"move": 36, "undo": 10, "amend": 15, "agree": 18}
WEIGHTS |= {"redo": 6, "forecast": 6, "note": 9, "hand-over": 1, "resign": 2}
WANTED = {"move", "undo", "amend", "note", "resign"}
"""A sitting goes on for longer until each of these has been granted."""
AMENDING = ("forecast", "amend")


class Sitting:
    """A served table with a viewer in each role. It moves only when it is told to."""

    def __init__(self, folder, game, players, seed=0, **set_up):
        match = Match.start(game, players, seed=f"hush-{seed}", **{"undo": "free"} | set_up)
        self.tables = Tables(Links(folder / "links"), "")
        self.table = self.tables.add(LiveGame(LogFile.create(folder / f"{seed}.jsonl", match)))
        self.viewers = {role: self.table.viewer(role, key) for role, key in self.keys.items()}
        self._frames = {
            r: Frames(each, self.table, self.tables) for r, each in self.viewers.items()
        }
        self.frames = {}
        self.draw()

    @property
    def keys(self):
        return self.table.place.keys

    @property
    def history(self):
        return self.table.live.history

    def draw(self):
        """Returns the frames that would be sent now."""
        sent = {role: frame for role, each in self._frames.items() if (frame := each.next())}
        self.frames |= sent
        return sent

    async def ask(self, role, do, **more):
        asked = ViewerRequest(do, **{"position": self.frames[role].position} | more)
        return await grant(asked, self.viewers[role], self.table, self.tables)

    async def do(self, role, do, text="", **more):
        await self.ask(role, do, text=text, **more)
        return self.draw()


def in_a_loop(work):
    with ThreadPoolExecutor() as thread:  # Playwright may be running a loop in this one.
        return thread.submit(asyncio.run, work).result()


def check_side(sitting, role, frame):
    """A frame holds no key, hash or seed, and nothing that its seat has not seen."""
    whole, viewer = sitting.history, sitting.viewers[role]
    text = msgspec.json.encode(frame).decode()
    hidden = [whole.header.seed, whole.header.id, *(move.hash for move in whole.moves[-3:])]
    hidden += [] if viewer.is_host else sitting.keys.values()
    assert not [each for each in hidden if each in text]
    assert viewer.is_host or frame.mover in ((None,) if role == WATCH else (None, 0, viewer.seat))
    if not holds_secrets(whole):
        return
    side = side_of(whole, viewer.seat or SPECTATOR)
    assert frame.position.startswith(f"{len(side.moves)}.")
    assert {note.text for note in frame.notes if not note.is_news} <= {f"By seat {viewer.seat}"}
    assert frame.mover in (None, 0, viewer.seat)
    for step in frame.steps:
        check_step(side, step, viewer.seat)
    assert [(each.first, each.summary) for each in frame.turns] == [
        (each.first, each.summary) for each in story.last_turns(side, len(frame.turns))
    ]
    if (question := frame.question) and question.do == "undo":
        seen = {narration.who_did(side, move) for move in side.moves}
        assert {*question.moves} <= {*seen, "something hidden"}
    if question and question.do == "amend":
        assert question.new is None or question.asker == viewer.seat
        assert question.old in (None, *(move.move for move in side.moves[question.n :][:1]))


def drawn_for(seat, side, n):
    state, names = narration.on_board(side, n)
    names = ShownTo(names, seat) if seat and side.game.has_secrets else names
    return [*side.game.panels_after(state, names, story.latest_events(side, n))]


def check_step(side, step, seat):
    move = side.moves[step.n - 1] if step.n else None
    told = step.told.removeprefix(f"{narration.who_did(side, move)}." if move else "")
    for event in move.events if move else side.setup_events:
        told = told.removeprefix(narration.told(side, [event])).lstrip()
    assert not told
    assert step.panels == drawn_for(seat, side, step.n)


def look_back(sitting, role, n):
    """Returns what move `n` could be amended to. The past is as secret as the present."""
    whole, viewer = sitting.history, sitting.viewers[role]
    side = Sides().seen_from(whole, viewer.seat or SPECTATOR)
    if not (found := past(viewer, whole, n)):
        assert not 0 <= n <= len(side.moves)
        return []
    check_step(side, found.step, seat := sitting.viewers[role].seat)
    assert n == 0 or story_before(side, n).earlier[-1].n == n - 1
    assert role != WATCH or not (found.can or found.instead)
    if found.instead and holds_secrets(whole):
        assert side.moves[n - 1].by in ("chance" if viewer.is_host else None, viewer.seat)
        assert found.instead.board.panels == drawn_for(seat, side, n - 1)
    return [each.move for each in found.instead.legal] if found.instead else []


def check_change(sitting, role, do, before):
    """A spectator changes nothing, and a seat alone changes no draw and nobody else's move."""
    now = sitting.history
    assert not any(isinstance(record, Crash) for record in now.records)
    assert (role != WATCH and do != "forecast") or now.last_hash == before.last_hash
    if role.isdecimal() and do != "agree" and now.header == before.header:
        others = [seat for seat in before.names if seat != int(role) and is_person(before, seat)]
        for move in (each for each in before.moves if others and not now.stands(each)):
            assert move.how != "seeded"
            assert move.how != "typed" or move.by not in others


def is_apt(do, frame):
    if do in ("agree", "decline"):
        return frame.question and frame.question.is_for_you
    return frame.legal if do == "move" else do.replace("forecast", "amend") in frame.can


async def play_at_random(folder, game, seed):
    random = Random(seed)
    kind = seed + [*GAMES].index(game)  # So that even one seed of each game tries every set-up.
    chance = "manual" if kind % 4 == 3 else "seeded"
    undo = "safe" if kind % 5 == 2 else "free"
    sitting = Sitting(folder, game, GAMES[game], seed, chance=chance, undo=undo)
    positions, granted = [""], set()
    for step in range(5 * STEPS):
        if step >= STEPS and granted >= WANTED:
            break
        if random.random() < 0.7:
            while sitting.table.live.step(formalities=True) and random.random() < 0.98:
                pass
            for role, frame in sitting.draw().items():
                check_side(sitting, role, frame)
        (do,) = random.choices([*WEIGHTS], [*WEIGHTS.values()])
        apt = [role for role, frame in sitting.frames.items() if is_apt(do, frame)]
        role = random.choice(apt if apt and random.random() < 0.8 else [*sitting.viewers])
        frame, before = sitting.frames[role], sitting.history
        positions.append(frame.position)
        texts = [each.move for each in frame.legal] or [move.move for move in before.moves]
        last = frame.steps[-1].n
        n = random.choice([None, None, random.randint(-1, last + 1), last - random.randrange(5)])
        if do in AMENDING and random.random() < 0.8:
            viewer, seen = (
                sitting.viewers[role],
                Sides().seen_from(before, sitting.viewers[role].seat or 0),
            )
            n = random.choice([k for k in range(last + 1) if alternatives(viewer, seen, k)] or [n])
        if n is not None and (instead := look_back(sitting, role, n)) and do in AMENDING:
            texts = instead
        text = random.choice([*sitting.keys] if do == "replace-link" else [*texts[:9], "?"])
        if do in ("agree", "decline") and frame.question:
            text = frame.question.id
        preview(sitting.viewers[role], before, text, n)
        with suppress(Refusal, BadInput):
            await sitting.ask(
                role,
                do,
                position=frame.position if random.random() < 0.9 else random.choice(positions),
                text=f"By seat {sitting.viewers[role].seat}" if do == "note" else text,
                seat=random.choice([None, 0, 1, 2, 9]),
                n=n,
            )
            granted.add(do)
        check_change(sitting, role, do, before)
        for role, frame in sitting.draw().items():
            check_side(sitting, role, frame)
            is_shorter = len(sitting.history.moves) < len(before.moves)
            if is_shorter and do in ("undo", "amend", "agree") and not before.game.has_secrets:
                assert frame.taken_back
    assert first_divergence(sitting.history) is None
    sitting.tables.close()
    return granted


@pytest.mark.parametrize("game", GAMES)
def test_no_order_of_requests_crashes_a_table_or_shows_too_much(
    game, examples, install, tmp_path, monkeypatch
):
    install("games", blind="tests.replays.live.games:Blind")
    monkeypatch.setattr("eventcore.coach.hints.ITERATIONS", 5)
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    granted = {do for seed in SEEDS for do in in_a_loop(play_at_random(tmp_path, game, seed))}
    assert granted >= WANTED
