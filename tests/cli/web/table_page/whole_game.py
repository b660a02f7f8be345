"""The table's main test, for any browser. `scripts/check_browsers.py` runs it too."""

from pathlib import Path
from random import Random

from eventcore.play.turns import is_person
from replays import read_log
from tests.waiting import wait_until

PHONE = {"width": 360, "height": 640}
FINGERS = Path(__file__).with_name("fingers.js").read_text(encoding="utf-8")


def a_persons_turn_or_the_end(log):
    history = read_log(log)
    if history.result:
        return history
    game, state = history.game, history.state
    seat, legal = game.to_move(state), game.legal(state)
    is_formality = len(legal) == 1 and legal[0] in game.formalities
    return history if seat and is_person(history, seat) and not is_formality else None


def play_a_whole_game(log, run, tap, seed=1):
    """Plays at random. At each move, every legal move must be in reach and no tool may have moved.

    `run(script)` awaits the body of a function in the page, and `tap(x, y)` is a real tap on it.
    """
    run(FINGERS)
    assert run("return {width: innerWidth, height: innerHeight}") == PHONE
    random, tools = Random(seed), None
    while not (history := wait_until(lambda: a_persons_turn_or_the_end(log))).result:
        game, state, n = history.game, history.state, len(history.moves)
        seen = run(f"await fingers.waitFor({n}); return fingers.look({game.to_move(state)})")
        assert {*seen["ways"]} == {*map(str, game.legal(state))}, f"after move {n}"
        assert seen["tools"] == (tools := tools or seen["tools"]), f"after move {n}"
        # Each kind of move is as likely as another, so that a player does more than shop.
        kind = random.choice(sorted({move.split()[0] for move in seen["ways"]}))
        move = random.choice(sorted(each for each in seen["ways"] if each.split()[0] == kind))
        for step in seen["ways"][move]:
            tap(*run(f"await fingers.settle(); return fingers.aim({step})"))
        assert wait_until(lambda n=n: read_log(log).moves[n:])[0].move == move
    run(f"await fingers.waitFor({len(history.moves)}); await fingers.look(1)")
    return history
