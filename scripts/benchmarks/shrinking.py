"""How far `shrink` gets with the bugs of tests/planted.py, within its default time limit."""

import sys
import time
from pathlib import Path

from replays.debug.repro import find_case
from replays.debug.shrink import shrink_case
from tests import planted


def run(folder: Path) -> None:
    install(folder, planted.ENTRY_POINTS)
    for bug in [*planted.MID_GAME, planted.END_GAME]:
        _measure(bug.name, keep_set_up=False)
    _measure(planted.END_GAME.name, keep_set_up=True)


def install(site: Path, games: dict[str, str]) -> None:
    (info := site / "planted-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: planted\nVersion: 1\n")
    lines = [f"{name} = {target}" for name, target in games.items()]
    (info / "entry_points.txt").write_text("\n".join(["[eventcore.games]", *lines]))
    sys.path.append(str(site))


def _measure(name: str, *, keep_set_up: bool) -> None:
    long, tries = planted.long_game(name), list[int]()
    case, began = find_case(long), time.process_time()
    assert case
    small = shrink_case(case, 25, tries.append, keep_set_up=keep_set_up)
    box = "the same box" if small.game.components == long.game.components else "a smaller box"
    print(
        f"{name}: {len(long.moves)} to {len(small.moves)} moves with {box}; "
        f"{len(tries):,} tries in {time.process_time() - began:.1f} s of CPU time",
        flush=True,
    )
