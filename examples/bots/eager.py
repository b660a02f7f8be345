"""An external bot: it plays the first legal move that starts with a word it likes."""

import json
import sys

LIKES = ["save", "grow", "sow", "explore", "place", "go", "draw", "end"]


def rank(move: str) -> int:
    word = move.split()[0]
    return LIKES.index(word) if word in LIKES else len(LIKES)


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "turn":
        print(json.dumps({"move": min(message["legal"], key=rank)}), flush=True)
