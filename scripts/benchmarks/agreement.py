"""Plays the example games beside OpenSpiel's, and stops at the first thing that differs."""

from collections.abc import Callable, Sequence
from math import isclose
from pathlib import Path
from random import Random

import pyspiel
from goofspiel import Goofspiel, Options
from hearts import Hearts
from hearts import Options as HeartsOptions
from kuhn_poker import KuhnPoker
from pig import Pig
from tic_tac_toe import TicTacToe

from eventcore import CHANCE, Result, Settings
from eventcore.rules.game import AnyGame

GAMES = 2_000

Text = Callable[[pyspiel.State, int], str]
"""Our text for one of their actions."""


def returns(result: Result, seats: range) -> Sequence[float]:
    """Scores, or else 1 for a winner with -1 shared among the losers."""
    if result.scores or not result.winners:
        return result.scores or [0] * len(seats)
    return [1 if seat in result.winners else -1 / (len(seats) - 1) for seat in seats]


def play_both(game: AnyGame, peer: pyspiel.State, text: Text, random: Random) -> int:
    """One random game. It returns how many moves were made."""
    state, moves = game.start(), 0
    while not peer.is_terminal():
        assert not state.result, f"ours is over first:\n{peer}"
        if peer.is_chance_node():
            assert [*game.waiting(state)] == [CHANCE], f"chance is to move in:\n{peer}"
            odds = game.odds(state)
            ours = {
                str(m): w / sum(odds.weights) for m, w in zip(odds.moves, odds.weights, strict=True)
            }
            theirs = {text(peer, action): share for action, share in peer.chance_outcomes()}
            assert ours.keys() == theirs.keys(), f"{ours} against {theirs}"
            assert all(isclose(ours[each], theirs[each]) for each in ours), f"{ours}, {theirs}"
            offered = {CHANCE: peer.legal_actions()}
        else:
            players = range(peer.num_players())
            offered = {n + 1: actions for n in players if (actions := peer.legal_actions(n))}
        chosen = {seat: random.choice(actions) for seat, actions in offered.items()}
        while offered:
            assert [*game.waiting(state)] == [*offered], f"others are to move in:\n{peer}"
            seat = random.choice([*offered])
            legal = sorted(map(str, game.legal_for(state, seat)))
            assert legal == sorted(text(peer, action) for action in offered.pop(seat)), peer
            move = game.moves_by_text[text(peer, chosen[seat])]
            state, moves = game.fold(state, game.decide_for(state, seat, move)), moves + 1
        if peer.is_simultaneous_node():
            peer.apply_actions([*chosen.values()])
        else:
            peer.apply_action(*chosen.values())
    # OpenSpiel plays Goofspiel's last round by itself, because nobody has a choice in it.
    while isinstance(game, Goofspiel) and not state.result:
        (move,) = game.legal(state)
        state = game.after(state, move)
    assert state.result, f"theirs is over first:\n{peer}"
    pairs = zip(returns(state.result, game.seats), peer.returns(), strict=True)
    assert all(isclose(*pair) for pair in pairs), f"{state.result} against {peer.returns()}"
    return moves


def noughts(_peer: pyspiel.State, action: int) -> str:
    return f"mark {'abc'[action % 3]}{action // 3 + 1}"


def pig(peer: pyspiel.State, action: int) -> str:
    return f"die {action + 1}" if peer.is_chance_node() else ("roll", "hold")[action]


def kuhn(peer: pyspiel.State, action: int) -> str:
    if peer.is_chance_node():
        return f"deal {'JQK'[action]}"
    return (("fold", "call") if 1 in peer.history()[2:] else ("check", "bet"))[action]


def goofspiel(peer: pyspiel.State, action: int) -> str:
    return f"{'prize' if peer.is_chance_node() else 'bid'} {action + 1}"


DIRECTIONS = "none", "left", "across", "right"
"""The ways of passing in Hearts, in the order of OpenSpiel's first draw."""


def hearts_card(action: int) -> str:
    return [*"23456789", "10", *"jqka"][action // 4] + "cdhs"[action % 4]


def play_hearts(game: Hearts, random: Random, shooter: int | None) -> tuple[int, bool]:
    """One deal. It returns how many moves were made, and whether the moon was shot.

    A `shooter` is steered toward the moon: it plays high and passes low, and the others do not.
    """
    state, peer, moves = game.start(), pyspiel.load_game("hearts").new_initial_state(), 0
    peer.apply_action(DIRECTIONS.index(game.options.first_pass))
    while not peer.is_terminal():
        assert not state.result, f"ours is over first:\n{peer}"
        seat = CHANCE if peer.is_chance_node() else peer.current_player() + 1
        # Theirs passes one seat after another, so the later seats are waiting too in ours.
        is_passing = seat != CHANCE and moves < 64 and game.options.first_pass != "none"
        assert game.waiting(state) == [*range(seat, 5 if is_passing else seat + 1)], peer
        verb = "deal" if seat == CHANCE else "pass" if is_passing else "play"
        actions = {f"{verb} {hearts_card(action)}": action for action in peer.legal_actions()}
        assert sorted(map(str, game.legal_for(state, seat))) == sorted(actions), peer
        text = random.choice([*actions])
        if shooter and random.random() < 0.9:
            is_shooters = (seat or moves % 4 + 1) == shooter
            if is_shooters or seat != CHANCE:
                text = (max if is_shooters != is_passing else min)(actions, key=actions.get)
        state = game.fold(state, game.decide_for(state, seat, game.moves_by_text[text]))
        peer.apply_action(actions[text])
        moves += 1
    assert state.result, f"theirs is over first:\n{peer}"
    assert [26 - score for score in state.result.scores] == peer.returns(), peer
    return moves, sum(state.result.scores) > 26


def run_hearts() -> None:
    random = Random(0)
    for direction in DIRECTIONS:
        game = Hearts(4, HeartsOptions(one_deal=True, first_pass=direction), Settings())
        shooters = [random.randint(1, 4) if n % 5 == 0 else None for n in range(GAMES // 4)]
        deals = [play_hearts(game, random, shooter) for shooter in shooters]
        moves, moons = map(sum, zip(*deals, strict=True))
        print(
            f"hearts, passing {direction}: {len(deals):,} deals and {moves:,} moves agree, "
            f"and the moon was shot in {moons}",
            flush=True,
        )


def run(_folder: Path) -> None:
    none = Settings()
    pairs = [
        (TicTacToe(2, none, none), "tic_tac_toe", noughts),
        # Their Pig is drawn after `horizon` moves, and ours has no such limit.
        *((Pig(n, none, none), f"pig(players={n},horizon=1000000)", pig) for n in (2, 3)),
        (KuhnPoker(2, none, none), "kuhn_poker", kuhn),
        *(
            (
                Goofspiel(n, Options(), none),
                f"goofspiel(players={n},returns_type=total_points)",
                goofspiel,
            )
            for n in (2, 3, 4)
        ),
    ]
    for game, name, text in pairs:
        peer, random = pyspiel.load_game(name), Random(0)
        moves = sum(play_both(game, peer.new_initial_state(), text, random) for _ in range(GAMES))
        print(f"{name}: {GAMES:,} games and {moves:,} moves agree", flush=True)
    run_hearts()
