"""The first release, to measure against."""

import os
import subprocess
import sys
from pathlib import Path

COMMIT = "b8c7d19"


def unpack(folder: Path) -> Path:
    """Its source, from this repository's history."""
    source, archive = folder / "release", folder / "release.tar"
    if not source.exists():
        subprocess.run(["git", "archive", "--output", archive, COMMIT], check=True)
        source.mkdir()
        subprocess.run(["tar", "-xf", archive, "-C", source], check=True)
    return source


def python(source: Path, *arguments: object) -> str:
    """What Python prints when it imports eventcore from `source`, and not from the checkout."""
    return subprocess.run(
        [sys.executable, "-P", *map(str, arguments)],
        env={**os.environ, "PYTHONPATH": str(source)},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout
