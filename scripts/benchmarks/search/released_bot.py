"""The first release's `mcts` as an outside bot. Its argument is the seconds for a move."""

import json
import sys
from random import Random

from eventcore.search import search

from eventcore import load_game

start = json.loads(sys.stdin.readline())
game = load_game(start["game"], start["players"], start["options"], start["components"])
state, random = game.start(), Random(0)
for line in sys.stdin:
    turn = json.loads(line)
    for played in turn["moves"]:
        state = game.after(state, game.moves_by_text[played["move"]])
    move = turn["legal"][0]
    if len(turn["legal"]) > 1:
        move = search(game, state, random, seconds=float(sys.argv[1]))[0].move
    print(json.dumps({"move": str(move)}), flush=True)
