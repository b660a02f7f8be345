"""`tournament --enter`: the outstanding tables, one after another."""

import re
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from typing import Final

from analytics.tournament.report import Outstanding
from cli.terminal.output import complain, tell, warn
from cli.terminal.playing.prompt import Prompt, open_prompt
from eventcore import BadInput, EventcoreError
from eventcore.present import narration
from eventcore.text import printable
from replays import LogFile
from replays.live import LiveGame

HELP: Final = [
    "Type the winner, draw, 1-0, no-show:NAME, or scores as 52-47 or Ana=52,Leo=47.",
    "After scores, `winner NAME` says who won if the highest did not.",
    "Enter skips a table, back returns to the last, `table 3` goes there, and quit stops.",
]


def take_results(tables: Sequence[Outstanding]) -> bool:
    """Each is saved as it is typed. False if the organiser quit, and wants no pairing yet."""
    if not tables:
        tell("No table is waiting for a result.")
        return True
    prompt = open_prompt()
    for line in HELP if prompt.is_person else ():
        tell(line, "dim")
    at, visited, entered = 0, list[int](), set[int]()
    while (typed := _ask(prompt, tables, at, entered)) is not None:
        word = typed.lower()
        try:
            if word in ("quit", "q"):
                return False
            if word == "back":
                at = visited.pop() if visited else 0
                continue
            if found := re.fullmatch(r"table\s*(\d+)", word):
                following = _place_of(tables, int(found[1]))
            elif at == len(tables):
                if typed:
                    raise BadInput("there is no table left; type back, or `table N` to correct one")
                break
            else:
                if word not in ("", "skip"):
                    _declare(tables[at], typed)
                    entered.add(at)
                later = (n for n in range(at + 1, len(tables)) if n not in entered)
                following = next(later, len(tables))
        except EventcoreError as error:
            if not prompt.is_person:
                raise BadInput(f"line {prompt.line_number}: {error}") from None
            complain(str(error))
        else:
            visited.append(at)
            at = following
    return True


def _ask(prompt: Prompt, tables: Sequence[Outstanding], at: int, entered: set[int]) -> str | None:
    words = ["back", "quit"]
    if at < len(tables):
        game = tables[at]
        label = f"Table {game.table}, {' v '.join(game.players)}{' (again)' * (at in entered)}> "
        words += [*game.players, "draw", *(f"no-show:{name}" for name in game.players)]
    elif left := [str(game.table) for n, game in enumerate(tables) if n not in entered]:
        label = f"Still out: table {', '.join(left)}. Enter ends, or type `table N`> "
    else:
        label = "All are in. Enter goes on to the next round, or type back> "
    # A pipe's lines are echoed, and standard output is kept for the standings.
    with redirect_stdout(sys.stdout if prompt.is_person else sys.stderr):
        typed = prompt.ask(printable(label), words)
    return None if typed is None else typed.strip()


def _place_of(tables: Sequence[Outstanding], number: int) -> int:
    for place, game in enumerate(tables):
        if game.table == number:
            return place
    raise BadInput(f"table {number} was not waiting; `eventcore result LOG` corrects any game")


def _declare(game: Outstanding, typed: str) -> None:
    result, *winner = re.split(r"(?<=\d)[\s,]+winner\s+", typed, maxsplit=1, flags=re.I)
    with LiveGame(LogFile(game.log, warn)) as live:
        declared = live.declare(result, winner=next(iter(winner), None))
        tell("  " + narration.remark(live.history, declared))
