"""The properties that the engine expects of every game."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from random import Random
from typing import Any

import msgspec

from eventcore.errors import BadInput
from eventcore.log import codec
from eventcore.log.history import History, unnamed
from eventcore.log.lines import add_line, read_header
from eventcore.play.match import Match
from eventcore.play.players import parse_entrants
from eventcore.play.setup import check_players, check_teams
from eventcore.present import narration, story
from eventcore.rules.at_once import AtOnce
from eventcore.rules.game import AnyGame, Game
from eventcore.rules.many import spread
from eventcore.rules.values import CHANCE, Move, Result
from eventcore.testing import dry_run
from eventcore.testing.at_once import check_moves_at_once
from eventcore.testing.bots import check_bots, table_sizes
from eventcore.testing.leaks import check_twins
from eventcore.testing.moves import MOST_TRIED, check_moves, check_reading
from eventcore.testing.peeks import check_peeks
from eventcore.testing.results import check_results, ends_of_quick_games
from eventcore.testing.sides import check_sides, check_sides_follow

MAX_MOVES = 10_000
MAX_LISTED = 100_000
TURNS_TOLD = 40
MARKED_EVERY = 7


def check_game(game: AnyGame, seeds: Iterable[int] = range(10)) -> None:
    """Plays a random game for each seed, and asserts what the engine expects of every game."""
    assert isinstance(game, Game), "give `check_game` what `load_game` returns"
    _check_table(game)
    moves = list(islice(game.all_moves(), MAX_LISTED + 1))
    _check_hashable(moves)
    assert len(moves) <= MAX_LISTED, (
        f"over {MAX_LISTED:,} moves are listed; define `read_unlisted_move`"
    )
    assert len(moves) == len(game.moves_by_text), "two moves have the same text"
    for move in moves if len(moves) <= MOST_TRIED else spread(moves, 20):
        check_reading(game, move)
    longest: History | None = None
    results: list[Result] = []
    for seed in seeds:
        history = _check_playout(game, random := Random(seed))
        results.append(history.state.result)
        if isinstance(game, AtOnce):
            check_moves_at_once(history, random)
        if game.has_secrets:
            check_sides(history)
            check_twins(history, random)
            check_peeks(history, random)
            longest = max(history, longest or history, key=lambda each: len(each.moves))
        _check_undo_and_reload(game, Random(seed))
    check_results(game, results)
    if longest:
        _check_for_bots(longest)
        for other in table_sizes(game):
            with _naming_the_size(other):
                _check_table(other)
                _check_for_bots(_random_game(other))


def _check_table(game: AnyGame) -> None:
    """A test may build a game itself, without the checks that `load_game` makes."""
    try:
        check_players(type(game), len(game.seats))
    except BadInput as error:
        raise AssertionError(f"{error}. Set `seat_counts`, as in range(2, 5).") from None
    try:
        check_teams(game)
    except BadInput as error:
        raise AssertionError(error) from None


def _check_hashable(moves: Iterable[Move]) -> None:
    for move in moves:
        try:
            hash(move)
        except TypeError as error:
            raise AssertionError(
                f"{move!r} cannot be looked up ({error}). Use a tuple or a frozenset in a move."
            ) from None


@contextmanager
def _naming_the_size(game: AnyGame) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        error.add_note(f"This was at a table of {len(game.seats)}, which `seat_counts` allows.")
        raise


def _check_for_bots(history: History) -> None:
    """Bots play many more games than were checked, and take the rules on trust."""
    check_results(history.game, [*ends_of_quick_games(history.game)])
    check_sides_follow(history.game)
    check_bots(history)


def _random_game(game: AnyGame) -> History:
    match = _new_match(game, random := Random(0))
    while not match.result and len(match.history.moves) < MAX_MOVES:
        _play_any(match, random)
    return match.history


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
    for event in events:
        assert isinstance(told := game.narrate(event, history.names), str), (
            f'`narrate` returned {told!r} for {event}. To leave an event untold, return "".'
        )
    assert narration.told(history, events), "no event is told"
    assert _reloaded(history).state == match.state, "replay differs from the live state"
    _check_story(history)
    return history


def _check_story(history: History) -> None:
    game = history.game
    for turn in story.last_turns(history, TURNS_TOLD):
        story.panels_at(history, turn.last)
        events = [e for move in history.moves[turn.first - 1 : turn.last] for e in move.events]
        assert "\n" not in game.sum_up(events, history.names), "`sum_up` must give one line"


def _check_position(game: AnyGame, state: Any, history: History) -> None:
    where = f"after {[move.move for move in history.moves]}"
    legal = game.legal(state)
    recent = [move.move for move in history.moves[-5:]]
    check_moves(game, state, recent, where)
    for seat in game.waiting(state)[1:] if legal else ():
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
    dry_run.show(game, state, history.names, (), marks=len(history.moves) % MARKED_EVERY == 0)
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
