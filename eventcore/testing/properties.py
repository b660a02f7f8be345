"""The properties that the engine expects of every game."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from random import Random
from typing import Any

import msgspec

from eventcore.log import codec
from eventcore.log.history import History, unnamed
from eventcore.log.lines import add_line, read_header
from eventcore.play.match import Match
from eventcore.play.players import parse_entrants
from eventcore.rules.at_once import AtOnce, waiting_in
from eventcore.rules.game import AnyGame, Game
from eventcore.rules.many import spread
from eventcore.rules.rules import has_secrets
from eventcore.rules.values import CHANCE, Result
from eventcore.testing import dry_run
from eventcore.testing.at_once import check_moves_at_once
from eventcore.testing.leaks import check_twins
from eventcore.testing.moves import MOST_TRIED, check_moves, check_reading
from eventcore.testing.sides import check_sides

MAX_MOVES = 10_000
MAX_LISTED = 100_000


def check_game(game: AnyGame, seeds: Iterable[int] = range(10)) -> None:
    """Plays a random game for each seed, and asserts what the engine expects of every game."""
    assert isinstance(game, Game), "give `check_game` what `load_game` returns"
    moves = list(islice(game.all_moves(), MAX_LISTED + 1))
    assert len(moves) <= MAX_LISTED, (
        f"over {MAX_LISTED:,} moves are listed; define `read_unlisted_move`"
    )
    assert len(moves) == len(game.moves_by_text), "two moves have the same text"
    for move in moves if len(moves) <= MOST_TRIED else spread(moves, 20):
        check_reading(game, move)
    for seed in seeds:
        history = _check_playout(game, random := Random(seed))
        if isinstance(game, AtOnce):
            check_moves_at_once(history, random)
        if has_secrets(game):
            check_sides(history)
            check_twins(history, random)
        _check_undo_and_reload(game, Random(seed))


def _new_match(game: AnyGame, random: Random) -> Match:
    people = parse_entrants(map(unnamed, game.seats))
    return Match.seat(game, people, seed=str(random.random()), undo="free")


def _play_any(match: Match, random: Random) -> None:
    if not match.step():
        seat = random.choice(waiting) if len(waiting := match.waiting) > 1 else waiting[0]
        match.play(random.choice(match.legal_for(seat)), seat=seat)


def _check_playout(game: AnyGame, random: Random) -> History:
    match = _new_match(game, random)
    history, sizes = match.history, set()
    assert not list(game.broken_invariants(match.state)), "the set-up breaks an invariant"
    while True:
        # Only now and then in a very long game, so that an endless one is soon found out.
        if (n := len(history.moves)) < 1_000 or n % 100 == 0 or match.result:
            _check_position(game, match.state, history)
        sizes.add(len(game.observe(match.state, 1) or ()))
        if match.state.result:
            break
        assert not match.result, "`evolve` must keep a `Result` as the state's `result`"
        assert len(history.moves) < MAX_MOVES, (
            f"the game is not over after {MAX_MOVES} moves; its rules may need a limit on turns"
        )
        _play_any(match, random)

    assert len(sizes) == 1, "observations differ in length"
    assert match.result == match.state.result, (
        "the last event must be the state's result, with a tuple of winners"
    )
    events = [*history.setup_events, *(event for move in history.moves for event in move.events)]
    assert sum(isinstance(event, Result) for event in events) == 1, "the game ended twice"
    codec.check_hashable(msgspec.json.decode(codec.canonical(events)))
    assert all(game.narrate(event, history.names) for event in events), "an event is not told"
    assert _reloaded(history).state == match.state, "replay differs from the live state"
    return history


def _check_position(game: AnyGame, state: Any, history: History) -> None:
    where = f"after {[move.move for move in history.moves]}"
    legal = game.legal(state)
    recent = [move.move for move in history.moves[-5:]]
    check_moves(game, state, recent, where)
    for seat in waiting_in(game, state)[1:] if legal else ():
        check_moves(game, state, recent, f"for seat {seat} {where}", seat)
    if legal and game.to_move(state) == CHANCE:
        odds = game.odds(state)
        assert Counter(odds.moves) == Counter(legal), f"`odds` and `legal` disagree {where}"
        assert len(odds.weights) == len(legal), f"a move has no weight {where}"
        assert all(type(weight) is int and weight > 0 for weight in odds.weights), (
            f"weights must be whole numbers above 0 {where}"
        )
    if legal and (estimates := game.evaluate(state)) is not None:
        assert len(estimates) == len(game.seats), f"`evaluate` misses a seat {where}"
        assert all(0 <= estimate <= 1 for estimate in estimates), f"`evaluate` is off {where}"
    dry_run.show(game, state, history.names, ())
    board = game.draw(state, history.names)
    assert max(line.cell_len for line in board.split()) <= 80, f"the board is too wide {where}"


def _check_undo_and_reload(game: AnyGame, random: Random, steps: int = 150) -> None:
    """Any mix of moves, undos, redos and reloads equals a fresh replay of the moves that stand."""
    match = _new_match(game, random)
    standing: list[str] = []
    redoable: list[list[str]] = []
    for action in random.choices(["move", "undo", "redo", "reload"], [10, 2, 2, 1], k=steps):
        if action == "move" and not match.result:
            _play_any(match, random)
            standing.append(match.history.moves[-1].move)
            redoable.clear()
        elif action == "undo" and standing:
            kept = random.randrange(max(0, len(standing) - 4), len(standing))
            match.undo(to=kept)
            redoable.append(standing[kept:])
            del standing[kept:]
        elif action == "redo" and redoable:
            match.redo()
            standing += redoable.pop()
        elif action == "reload":
            match = Match(_reloaded(match.history))
        assert [move.move for move in match.history.moves] == standing, f"{action} lost track"
        assert bool(match.history.redoable) == bool(redoable), f"{action} lost track of redo"
    assert match.state == _played_afresh(match.history), "undo changed the game"


def _played_afresh(history: History) -> Any:
    fresh = Match(History(history.game, history.header))
    for move in history.moves:
        fresh.step() or fresh.play(move.move, seat=None if move.by == "chance" else move.by)
        assert fresh.history.moves[-1].move == move.move, "undo changed a draw"
    return fresh.state


def _reloaded(history: History) -> History:
    first, *others = history.lines()
    reloaded = History(history.game, read_header(first)[0])
    for line in others:
        add_line(reloaded, line)
    return reloaded
