"""Writes a case as a pytest file. What comes from the log goes in as literals, never as code."""

import re
from typing import Any, Final

import msgspec

from eventcore.errors import BadInput
from eventcore.log.records import Crash, Header, MoveRecord, Note, Played
from eventcore.play.setup import load_game
from eventcore.testing import given
from replays.catalogue import _
from replays.debug import causes, repro
from replays.debug.literals import Source, can_be_written
from replays.debug.repro import Case

_AFTER_A_NOTE: Final = """\
# What should happen: a list of events, or the code of the rule that should refuse the move.
# While this is None, the test passes if the move gives anything but RECORDED and CHANGES.
EXPECTED = None"""

_AFTER_A_DIVERGENCE: Final = """\
# What should happen. If the rules were changed on purpose, write CHANGED_TO here.
EXPECTED = RECORDED"""


def as_pytest(case: Case) -> str:
    test, crash = _Test(case), _crash_of(case)
    if crash:
        test.of_a_crash(crash)
    elif isinstance(case.subject, Note):
        test.of_a_note(case.subject)
    else:
        test.of_a_divergence()
    name = re.sub(r"[^a-z0-9]+", "_", f"{case.move or 'the position'}".lower())[:50].strip("_")
    return test.text(f"test_{name}_{'breaks_nothing' if crash else 'is_as_expected'}")


def _crash_of(case: Case) -> Crash | None:
    if case.divergence and case.divergence.crashed:
        return case.divergence.crashed.record(case.line.game, "")
    if not isinstance(case.subject, Header | Played | Crash | Note):
        raise BadInput(
            _("{why}; no move caused that, so there is no test to write", why=case.divergence)
        )
    return case.subject if isinstance(case.subject, Crash) else None


class _Test:
    def __init__(self, case: Case) -> None:
        self.case, self.line = case, case.line
        self.source = Source()
        self.constants: list[str] = []
        self.body: list[str] = []

    def text(self, name: str) -> str:
        head = "\n\n".join([self.source.imports(), *self.constants])
        return f"{head}\n\n\ndef {name}():\n" + "".join(f"    {line}\n" for line in self.body)

    def of_a_crash(self, crash: Crash) -> None:
        self._define("FAILURE", causes.describe(crash))
        self._load_game()
        position, line, move = self._position(), self.line, self.case.move
        if crash.stage == "drawing":
            check = f"then_it_can_be_shown({[*line.names.values()]!r}, {crash.language!r})"
        elif crash.stage != "bot":
            check = f"when({move!r}).then_nothing_breaks()" if move else "then_nothing_breaks()"
        elif crash.bot:
            # Only a built-in or installed bot is named, so that the test never starts a program.
            settings = [f"{key}={value}" for key, value in crash.bot.settings.items()]
            bot = "bot:" + ",".join([crash.bot.bot or "", *settings])
            self.body.append(f"luck = {repro.luck(line, line.state, len(line.moves)):#x}")
            check = f"then_a_bot_can_choose({bot!r}, luck)"
        else:
            check = "then_a_bot_can_choose(None)"
        self.body.append(f"{position}.{check}")

    def of_a_note(self, note: Note) -> None:
        self._define("NOTE", note.text)
        self._observe()
        game, before = self.line.game, self.line.state
        if marked := self.case.marked:
            # The events may be right, and what they do to the position wrong.
            after = game.fold(before, [event for move in marked for event in move.events])
            old, new = game.view(before), game.view(after)
            self._define("CHANGES", {k: v for k, v in new.items() if v != old.get(k)})
            self.body.insert(-1, "before = game.view(position.state)")
            self.body += [
                "after = game.view(position.state)",
                "changes = {key: now for key, now in after.items() if now != before.get(key)}",
            ]
        self.constants.append(_AFTER_A_NOTE)
        is_otherwise = " or changes != CHANGES" if marked else ""
        self.body += [
            "if EXPECTED is None:",
            f"    assert outcome != RECORDED{is_otherwise}, NOTE",
            "else:",
            "    assert outcome == EXPECTED",
        ]

    def of_a_divergence(self) -> None:
        self._define("DIVERGENCE", str(self.case.divergence))
        today = self._observe()
        if self.case.divergence and self.case.marked and today is None:
            raise BadInput(
                _("{why}; the move is sound, so there is no test", why=self.case.divergence)
            )
        if today is None:  # The table is laid as it was, and breaks an invariant.
            self.constants.pop()
            self.body[-1] = "assert not list(game.broken_invariants(game.start()))"
            return
        self._define("CHANGED_TO", today)
        self.constants.append(_AFTER_A_DIVERGENCE)
        self.body.append("assert outcome == EXPECTED")

    def _observe(self) -> Any:
        """Writes the lines for `outcome` and `RECORDED`. Returns today's outcome if it differs."""
        self._load_game()
        game, marked = self.line.game, self.case.marked
        if marked:
            self.body.append(f"position = {self._position()}")
            expression, recorded, today = self._question(marked[0])
        else:
            expression = "list(game.set_up())"
            recorded, today = [*self.line.setup_events], [*game.set_up()]
        self.body.append(f"outcome = {expression}")
        self._define("RECORDED", recorded)
        return None if today == recorded else today

    def _question(self, record: MoveRecord) -> tuple[str, Any, Any]:
        """What the test asks of the position, the log's answer, and the answer of today's rules."""
        game, state, marked = self.line.game, self.line.state, self.case.marked
        found = self.case.divergence.differences if self.case.divergence else ()
        match found[0].field if found else None:
            case "by":
                seat = record.mover
                return "game.to_move(position.state)", seat, game.to_move(state)
            case "source" if record.by == "chance":
                return "game.odds(position.state).source", record.source, game.odds(state).source
            case "move":
                seed = self.line.header.seed
                earlier = sum(move.source == record.source for move in self.line.moves)
                today = given(game, state=state).drawn_by(seed, earlier)
                return f"position.drawn_by({seed!r}, {earlier})", record.move, today
        moves = repro.texts_after(self.line, marked)
        recorded = [event for move in marked for event in move.events]
        answer = given(game, state=state).events_of(*moves) if self.case.divergence else recorded
        return f"position.events_of({', '.join(map(repr, moves))})", recorded, answer

    def _load_game(self) -> None:
        game, usual = self.line.game, load_game(self.line.header.game)
        arguments = [repr(self.line.header.game), f"players={len(game.seats)}"]
        if game.options != usual.options:
            arguments.append(f"options={_plain(game.options)!r}")
        if game.components != usual.components:
            self._define("COMPONENTS", _plain(game.components))
            arguments.append("components=COMPONENTS")
        self.body.append(
            f"game = {self.source.use('eventcore', 'load_game')}({', '.join(arguments)})"
        )

    def _position(self) -> str:
        """Moves as their texts, and those that today's rules would not produce as their events."""
        if isinstance(self.case.subject, Note) and can_be_written(self.line.state):
            # The bug may have shaped earlier moves too, which then go otherwise once it is fixed.
            self.constants.append(f"POSITION = {self.source.laid_out(self.line.state)}")
            return f"{self.source.use('eventcore.testing', 'given')}(game, state=POSITION)"
        line, stored = self.line, {each.hash for each in repro.as_played(self.line)}
        is_laid_otherwise = line.header.hash in stored
        steps: list[object] = [*line.setup_events] if is_laid_otherwise else []
        for move, text in zip(line.moves, repro.texts_after(line, line.moves), strict=True):
            steps += move.events if move.hash in stored else [text]
        self._define("MOVES", steps)
        if stored:
            comment = "# Events stand for what was played under other rules.\n"
            self.constants[-1] = comment + self.constants[-1]
        start = ", state=game.empty_table()" if is_laid_otherwise else ""
        return f"{self.source.use('eventcore.testing', 'given')}(game, *MOVES{start})"

    def _define(self, name: str, value: object) -> None:
        self.constants.append(self.source.constant(name, value))


def _plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))
