"""`hard` against the first release's `mcts` at Ed & Wolf, at equal time, by our own SPRT."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

from benchmarks import release

SECONDS = 0.035
"""What a move took the first release's `mcts` on average, at its default budget."""
TOURNAMENT = """
game = "ed-and-wolf"
seed = "strength"
repeats = 300
entrants = {entrants}

[sprt]
elo0 = {elo0}
elo1 = {elo1}
"""
ELO0, ELO1 = 85, 160
"""With a fifth of the games drawn, a lead of 85 is 65% of the decided ones."""


def run(folder: Path) -> None:
    source, script = release.unpack(folder), Path(__file__).with_name("released_bot.py")
    command = ["env", f"PYTHONPATH={source}", sys.executable, "-P", str(script), str(SECONDS)]
    entrants = [f"Hard=bot:hard,seconds={SECONDS}", f"Released=exec:{shlex.join(command)}"]
    terms = folder / "match.toml"
    terms.write_text(TOURNAMENT.format(entrants=json.dumps(entrants), elo0=ELO0, elo1=ELO1))
    eventcore = Path(sys.executable).with_name("eventcore")
    subprocess.run([eventcore, "tournament", terms, folder / "match", "--jobs", "1"], check=True)
