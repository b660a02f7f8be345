"""Writes a case as a pytest file. What comes from the log goes in as literals, never as code."""

import re
import textwrap
from pprint import pformat
from typing import Any

import msgspec

from eventcore.errors import BadInput
from eventcore.log.records import Crash, Header, Note, Played
from eventcore.play.setup import load_game
from replays.debug import repro
from replays.debug.repro import Case


def as_pytest(case: Case) -> str:
    crash, header = _crash_of(case), case.line.header
    constants: dict[str, Any] = {}
    if isinstance(case.subject, Note):
        constants["NOTE"] = case.subject.text
    if crash:
        constants["FAILURE"] = repro.describe(crash)
    arguments = [repr(header.game), f"players={len(header.players)}"]
    usual = load_game(header.game)
    if header.options != _plain(usual.options):
        arguments.append(f"options={header.options!r}")
    if header.components != _plain(usual.components):
        constants["COMPONENTS"] = header.components
        arguments.append("components=COMPONENTS")
    if not crash:
        constants["RECORDED"] = _plain(
            case.recorded.events if isinstance(case.recorded, Played) else header.setup
        )
    imports = ["from eventcore import load_game", "from eventcore.testing import given"]
    is_about_set_up = not crash and case.move is None
    if is_about_set_up:
        imports = ["import msgspec", "", imports[0]]
    blocks = [
        "\n".join(imports),
        *(_constant(name, value) for name, value in constants.items()),
        *[_moves(case)] * (not is_about_set_up),
        *[_EXPECTED] * (not crash),
    ]
    name = re.sub(r"[^a-z0-9]+", "_", f"{case.move or 'the position'}".lower())[:50].strip("_")
    return (
        "\n\n".join(blocks)
        + f"\n\n\ndef test_{name}_{'breaks_nothing' if crash else 'is_as_expected'}():\n"
        + f"    game = load_game({', '.join(arguments)})\n"
        + f"    {_check(case, crash)}\n"
    )


_EXPECTED = """\
# Fill in the events that should follow, written like RECORDED. For a move that should be
# refused, write the code of the rule instead.
EXPECTED = None"""


def _crash_of(case: Case) -> Crash | None:
    if case.divergence and case.divergence.crashed:
        return case.divergence.crashed.record(case.line.game, "")
    if not isinstance(case.subject, Header | Played | Crash | Note):
        raise BadInput("a broken undo or hint policy is a fault of the log, so there is no test")
    return case.subject if isinstance(case.subject, Crash) else None


def _check(case: Case, crash: Crash | None) -> str:
    position = "given(game, *MOVES)"
    tried = f"{position}.when({case.move!r})" if case.move else position
    if not crash:
        outcome = (
            f"{tried}.outcome"
            if case.move
            else "msgspec.json.decode(msgspec.json.encode(game.set_up()))"
        )
        return f"assert {outcome} == EXPECTED"
    if crash.stage == "drawing":
        return (
            f"{position}.then_it_can_be_shown({[*case.line.names.values()]!r}, {crash.language!r})"
        )
    if crash.stage != "bot":
        return f"{tried}.then_nothing_breaks()"
    # Only a built-in or installed bot is named, so that the test never starts a program.
    if not crash.bot:
        return f"{position}.then_a_bot_can_choose(None)"
    settings = [f"{key}={value}" for key, value in crash.bot.settings.items()]
    bot = "bot:" + ",".join([crash.bot.bot or "", *settings])
    luck = repro.luck(case.line, case.line.state, len(case.line.moves))
    return f"luck = {luck:#x}\n    {position}.then_a_bot_can_choose({bot!r}, luck)"


def _constant(name: str, value: object) -> str:
    lines = pformat(value, width=96 - len(name), compact=True, sort_dicts=False)
    return f"{name} = " + textwrap.indent(lines, " " * (len(name) + 3)).lstrip()


def _moves(case: Case) -> str:
    return _constant("MOVES", [move.move for move in case.line.moves])


def _plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))
