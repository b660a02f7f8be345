"""How exploitable `mcts` is at Kuhn poker, beside OpenSpiel's ISMCTS with the same time a move.

Each is asked many times in each of the 12 information states. OpenSpiel then works out the best
reply to the shares of its answers.
"""

import time
from collections.abc import Callable
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import pyspiel
from kuhn_poker import CARDS, Bet, Call, KuhnPoker
from open_spiel.python.algorithms.exploitability import exploitability
from open_spiel.python.algorithms.ismcts import ISMCTSBot, ISMCTSFinalPolicyType
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator
from open_spiel.python.policy import TabularPolicy

from benchmarks.search.common import mcts
from eventcore import Match, Settings
from eventcore.play.players import parse_entrants

GAME, PEER = KuhnPoker(2, Settings(), Settings()), pyspiel.load_game("kuhn_poker")
BETTING = {"": [], "p": ["check"], "b": ["bet"], "pb": ["check", "bet"]}
SITUATIONS = [*product(range(3), BETTING)]
ASKED = 40

Bets = Callable[[int, str], float]
"""The chance of putting a chip in, with a card and after some betting."""


def deal(card: int, betting: str) -> list[int]:
    """Both cards, by seat. Neither search is shown the other's."""
    cards = [card, (card + 1) % 3]
    return cards[::-1] if len(betting) == 1 else cards


def ours(random: Random) -> Bets:
    def bets(card: int, betting: str) -> float:
        match = Match.seat(GAME, parse_entrants(["Ana", "Leo"]), chance="manual")
        for move in (*(f"deal {CARDS[each]}" for each in deal(card, betting)), *BETTING[betting]):
            match.play(move)
        side = match.side(len(betting) % 2 + 1)
        return mcts(GAME, side.state, random, moves=side.moves) in (Bet(), Call())

    return bets


def peer(simulations: int, uct_c: float, final: ISMCTSFinalPolicyType) -> Bets:
    random = np.random.RandomState(0)
    bot = ISMCTSBot(
        PEER, RandomRolloutEvaluator(1, random), uct_c, simulations,
        random_state=random, final_policy_type=final,
    )  # fmt: skip

    def bets(card: int, betting: str) -> float:
        state = PEER.new_initial_state()
        for action in (*deal(card, betting), *map("pb".index, betting)):
            state.apply_action(action)
        return dict(bot.get_policy(state))[1]

    return bets


def ask(bets: Bets, times: int) -> tuple[np.ndarray, float]:
    """The answers, with a row for each situation, and the processor's seconds for one."""
    began = time.process_time()
    answers = np.array([[bets(*each) for _time in range(times)] for each in SITUATIONS], float)
    return answers, (time.process_time() - began) / answers.size


def exploitable(answers: np.ndarray) -> float:
    policy = TabularPolicy(PEER)
    for (card, betting), share in zip(SITUATIONS, answers.mean(axis=1), strict=True):
        policy.policy_for_key(f"{card}{betting}")[:] = 1 - share, share
    return exploitability(PEER, policy)


def report(name: str, bets: Bets, times: int) -> float:
    answers, seconds = ask(bets, times)
    random = np.random.default_rng(0)
    again = [np.array([random.choice(row, len(row)) for row in answers]) for _ in range(300)]
    low, high = np.quantile([*map(exploitable, again)], [0.025, 0.975])
    print(
        f"Kuhn poker, {name}: exploitable by {exploitable(answers):.3f} ({low:.3f} to {high:.3f}) "
        f"chips a hand; {seconds:.3f} s a move",
        flush=True,
    )
    return seconds


def run(_folder: Path) -> None:
    seconds = report("mcts", ours(Random(0)), ASKED)
    finals = ISMCTSFinalPolicyType.MAX_VISIT_COUNT, ISMCTSFinalPolicyType.NORMALIZED_VISITED_COUNT
    for final, uct_c in product(finals, (1, 4)):
        simulations = round(500 * seconds / ask(peer(500, uct_c, final), 2)[1])
        name = f"OpenSpiel, {final.name}, uct_c {uct_c}, {simulations} simulations"
        report(name, peer(simulations, uct_c, final), 5)
