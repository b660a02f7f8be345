"""The first release, to measure against."""

import os
import subprocess
import sys
from pathlib import Path

COMMIT = "b8c7d19"
CHECKOUT = Path(__file__).parents[2]


def unpack(folder: Path) -> Path:
    """Its source, from this repository's history."""
    if not (source := folder / "release").exists():
        export(COMMIT, source)
    return source


def compiled(folder: Path) -> tuple[Path, Path]:
    """The checkout and the release, both with their bytecode, as if installed."""
    sources = CHECKOUT, unpack(folder)
    for source in sources:
        packages = (source / name for name in ("eventcore", "replays", "analytics", "cli"))
        python(source, "-m", "compileall", "-q", *packages)
    return sources


def start(source: Path, *arguments: object) -> "subprocess.Popen[bytes]":
    """One of the commands of `source`, with nothing shown."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "cli", *map(str, arguments)],
        env={**os.environ, "PYTHONPATH": str(source)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )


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
