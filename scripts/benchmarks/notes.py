"""Whether the test of a shrunk note fails before the fix and passes after it."""

import runpy
import sys
from pathlib import Path

from benchmarks.shrinking import install
from replays.debug.regression import as_pytest
from replays.debug.repro import find_case
from replays.debug.shrink import shrink_case

SEEDS = range(3)
SECONDS = 3


def run(folder: Path) -> None:
    sys.path.append(str(Path(__file__).parents[2] / "examples" / "hearts"))
    from tests import quiet_bugs

    install(folder, quiet_bugs.ENTRY_POINTS | {"hearts": "hearts:Hearts"})
    test, right = folder / "test_note.py", 0
    for bug in quiet_bugs.BUGS:
        results = []
        for seed in SEEDS:
            case = find_case(long := quiet_bugs.noted_game(bug, seed))
            assert case
            shrunk = find_case(small := shrink_case(case, SECONDS))
            assert shrunk
            test.write_text(as_pytest(shrunk), encoding="utf-8")
            fails_before = not _passes(test)
            with quiet_bugs.fixed(bug):
                is_right = fails_before and _passes(test)
            right += is_right
            results.append(f"{len(long.moves)} to {len(small.moves)}{'' if is_right else ' WRONG'}")
        print(f"{bug.__name__}: {', '.join(results)} moves", flush=True)
    total = len(quiet_bugs.BUGS) * len(SEEDS)
    print(f"{right} of {total} tests fail before the fix and pass after it.")


def _passes(path: Path) -> bool:
    [test] = [each for name, each in runpy.run_path(str(path)).items() if name.startswith("test_")]
    try:
        test()
    except Exception:
        return False
    return True
