"""The first release, to measure against."""

import os
import subprocess
import sys
from pathlib import Path

COMMIT = "b8c7d19"


def unpack(folder: Path) -> Path:
    """Its source, from this repository's history."""
    if not (source := folder / "release").exists():
        export(COMMIT, source)
    return source


def export(commit: str, to: Path) -> None:
    archive = subprocess.check_output(["git", "archive", commit])
    to.mkdir()
    subprocess.run(["tar", "-x", "-C", to], input=archive, check=True)


def python(source: Path, *arguments: object) -> str:
    """What Python prints when it imports eventcore from `source`, and not from the checkout."""
    return subprocess.run(
        [sys.executable, "-P", *map(str, arguments)],
        env={**os.environ, "PYTHONPATH": str(source)},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout
