"""The releases' files, and what it means for today's output to keep its promise."""

import json
from pathlib import Path

import pytest

FIRST = Path(__file__).parent.parent / "golden" / "release-1"
ED_AND_WOLF = FIRST.with_name("release-1-ed-and-wolf")
SECOND = FIRST.with_name("release-2")

each_release = pytest.mark.parametrize("release", [FIRST, SECOND], ids=lambda folder: folder.name)

# Lists that may gain rows or change their order, and the fields that tell their rows apart.
ROW_KEYS = {"standings": ["name"], "answers": ["game", "name"], "estimates": ["variant", "subject"]}


def output(name):
    """What the test's release printed."""
    return parsed(Path("output", name).read_text(encoding="utf-8"), name)


def cases(by_release):
    """Parameters that pair each release with each of its own cases."""
    return [
        pytest.param(release, case, id=f"{release.name}-{case}")
        for release, own in by_release.items()
        for case in own
    ]


def parsed(text, name):
    return [*map(json.loads, text.splitlines())] if name.endswith(".jsonl") else json.loads(text)


def assert_holds(found, promised, free=(), path=("output",)):
    """Fields may be added, but none lost or changed. Those that are `free` need only be there."""
    where, field = ".".join(map(str, path)), path[-1]
    if field in free:
        return
    if isinstance(promised, list) and field in ROW_KEYS:
        found, promised = (_by_key(rows, ROW_KEYS[field]) for rows in (found, promised))
    if isinstance(promised, dict):
        for key, value in promised.items():
            assert key in found, f"{where} has lost {key}"
            assert_holds(found[key], value, free, (*path, key))
    elif isinstance(promised, list):
        assert len(found) == len(promised), where
        for n, value in enumerate(promised):
            assert_holds(found[n], value, free, (*path, n))
    elif isinstance(promised, float):
        assert found == pytest.approx(promised, rel=1e-5, abs=1e-9), where
    elif isinstance(promised, type(pytest.approx(0))):
        assert found == promised, where
    else:
        assert (found, type(found)) == (promised, type(promised)), where


def _by_key(rows, keys):
    return {tuple(row[key] for key in keys): row for row in rows}


def logs_in(folder):
    """Each log's bytes, by its path within the folder."""
    paths = sorted(Path(folder).rglob("*.jsonl*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
