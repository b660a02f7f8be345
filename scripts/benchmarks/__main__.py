"""Runs eventcore beside its peers, in turns, and prints the median ratios."""

import argparse
import os
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

USUAL = ["playouts", "logs", "commands"]
SLOW = ["store", "scale", "ratings", "pairing", "shrinking", "agreement", "serving", "start"]
SLOW += ["simulate", "entering", "fit", "notes", "triage", "positions", "screen"]
SLOW += [f"search.{name}" for name in ("perfect", "hold_at_20", "pig_peer", "kuhn")]
SLOW += [f"search.{name}" for name in ("levels", "hints", "reviews", "hearts")]

parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
parser.add_argument("groups", nargs="*", help=f"default: {USUAL}; also {SLOW}")
groups = parser.parse_args().groups or USUAL
if unknown := {*groups} - {*USUAL, *SLOW}:
    parser.error(f"there is no group {min(unknown)}")

for group in groups:
    # Beside the checkout, because /tmp may be memory, where a sync costs nothing.
    with TemporaryDirectory(dir=".", prefix=".benchmark-") as name:
        folder = Path(name).absolute()
        os.environ.update(EVENTCORE_HOME=f"{folder}/home", XDG_CACHE_HOME=f"{folder}/cache")
        import_module(f"benchmarks.{group}").run(folder)
