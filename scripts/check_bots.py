"""Has a bot play whole games of any installed game with secrets, and times it early and late.

    .venv/bin/python scripts/check_bots.py hearts --games 200 --option one_deal=true

A failure is a crash, a forfeit, or a move made at random because no position was found to fit.
Times are the processor's, and leave out forced moves.
"""

import logging
import time
import tomllib
from argparse import ArgumentParser
from collections.abc import Iterator
from statistics import fmean

from eventcore import CHANCE, Match, load_game
from eventcore.bots.unseen.survey import opens, survey_of
from eventcore.coach.hints import advise
from eventcore.play.players import parse_entrants


class Warnings(logging.Handler):
    count = 0

    def emit(self, record: logging.LogRecord) -> None:
        self.count += 1
        print(record.getMessage(), flush=True)


def deals(match: Match, timed: set[int]) -> Iterator[list[float]]:
    """Plays the match, and gives the seconds for each choice of those seats, deal by deal."""
    openers, seconds = survey_of(match.game).openers, []
    while not match.result:
        seat, began = match.to_move, time.process_time()
        is_a_choice = seat in timed and len(match.legal) > 1
        move = match.step()
        if is_a_choice:
            seconds.append(time.process_time() - began)
        if seconds and (match.result or opens(openers, move.events)):
            yield seconds
            seconds = []


def slowest_hint(match: Match) -> float:
    """In seconds on the clock, for the last choice of the game."""
    record = next(move for move in reversed(match.history.moves[:-8]) if move.by != "chance")
    match.undo(to=record.n - 1)
    side, began = match.side(record.by), time.monotonic()
    advise(match.game, side.state, record.by, side.moves)
    return time.monotonic() - began


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--players", type=int)
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--bot", default="bot:greedy")
    parser.add_argument("--alone", action="store_true", help="the other seats play at random")
    parser.add_argument("--hints", type=int, default=3, help="the games in which to time a hint")
    asked = parser.parse_args()
    game = load_game(asked.game, asked.players, tomllib.loads("\n".join(asked.option)))
    logging.getLogger("eventcore").addHandler(warnings := Warnings(logging.WARNING))
    first, last, scores, hints, failures, choices = [], [], [], [], 0, 0
    for seed in range(asked.games):
        seats = {seed % len(game.seats) + 1} if asked.alone else {*game.seats} - {CHANCE}
        players = [asked.bot if seat in seats else "bot:random" for seat in game.seats]
        with Match.seat(game, parse_entrants(players), seed=seed, undo="free") as match:
            times = [*deals(match, seats)]
            failures += bool(match.history.declared)
            choices += sum(map(len, times))
            if len(times) > 1:
                first, last = first + times[0], last + times[-1]
            scores += [match.result.scores[seat - 1] for seat in seats if match.result.scores]
            if seed < asked.hints:
                hints.append(slowest_hint(match))
    failures += warnings.count
    print(f"{game.name} for {len(game.seats)}, {asked.bot}: {asked.games} games, ", end="")
    print(f"{choices:,} choices, {failures} failures")
    if first:
        print(f"  a move: {fmean(first):.3f} s in the first deal, {fmean(last):.3f} s in the last")
    if scores:
        print(f"  mean score {fmean(scores):.2f}")
    if hints:
        print(f"  the slowest of {len(hints)} hints took {max(hints):.2f} s")
    return bool(failures)


if __name__ == "__main__":
    raise SystemExit(main())
