"""The rounds of each format, in order, as the games that can be played at once."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, takewhile

from msgspec.structs import replace

from analytics.tournament.games import Slot, on_disk, slots, slots_at
from analytics.tournament.pairing import knockout, schedule
from analytics.tournament.pairing.schedule import Round
from analytics.tournament.saved import Paired, SavedTournament
from analytics.tournament.tally import Tally

Stage = Iterable[Slot]
"""Whoever takes one adds all its games to the tally before asking for the next."""


def stages(tally: Tally, *, may_pair: bool) -> Iterator[Stage]:
    """Without `may_pair`, it ends at the first round that has not been paired."""
    saved = tally.saved
    if saved.terms.format == "swiss":
        tally.report.rounds = saved.terms.rounds or 0
        return _paired_in_turn(tally, _pair_swiss if may_pair else None)
    if saved.terms.format == "knockout":
        tally.report.rounds = knockout.rounds_for(len(saved.terms.names))
        return _paired_in_turn(tally, _pair_knockout if may_pair else None)
    rounds, tally.report.rounds = _scheduled(saved)
    each_round = (slots(saved, number, round) for number, round in enumerate(rounds, 1))
    if not saved.people:
        return iter([chain.from_iterable(each_round)])
    # People wait for the round before, unless the next had begun before a game was reopened.
    begun = saved.last_round_begun()
    return takewhile(
        lambda _next: not tally.report.outstanding or tally.report.round < begun, each_round
    )


def _scheduled(saved: SavedTournament) -> tuple[Iterable[Round], int]:
    """A round robin's or a gauntlet's rounds, and how many. There may be millions."""
    first = saved.terms_of(1)
    format, seats, names, repeats = first.format, first.seats, first.names, 0
    rounds: Iterable[Round] = ()
    total, berger = 0, not saved.is_format_1
    for start, terms in [(1, first), *(each for each in saved.changes if each[0] > 1)]:
        known = {*names}
        if newcomers := [name for name in terms.names if name not in known]:
            rounds = schedule.with_newcomers(
                [*rounds], start - 1, format, names, newcomers, seats, repeats
            )
            names, total = [*names, *newcomers], len(rounds)
        if (more := (terms.repeats or 1) - repeats) > 0:
            one = schedule.one_pass(format, names, seats, berger=berger)
            passes = schedule.repeated(one, repeats + more, berger=berger)
            rounds = chain(rounds, islice(passes, repeats * len(one), None))
            total, repeats = total + more * len(one), repeats + more
    return rounds, total


def _paired_in_turn(tally: Tally, pair: Callable[[Tally, int], Round] | None) -> Iterator[Stage]:
    saved = tally.saved
    for number in range(1, tally.report.rounds + 1):
        if number > len(saved.paired):
            if not pair or tally.has_too_few or tally.report.outstanding:
                return
            saved.add(Paired(pair(tally, number)))
        round = saved.paired[number - 1]
        tally.begin_round(number, round)
        yield slots(saved, number, round)
        if saved.terms.format == "knockout":
            yield from _replays(tally, number, round)


def _replays(tally: Tally, number: int, round: Round) -> Iterator[Stage]:
    """A level table plays again with the seats swapped, without waiting for the others."""
    saved = tally.saved
    is_last = number == len(saved.paired)
    for replay in range(1, saved.terms.replays + 1):
        stage = []
        for place, table in enumerate(round.tables, 1):
            again = [*slots_at(saved, number, round, place, table, replay)]
            # Once the next round is paired, a correction asks for no replay.
            is_due = is_last or again[0].is_in_journal(saved) or on_disk(again[0].path)
            if is_due and tally.is_level(number, place, replay):
                stage += again
        if not stage:
            return
        yield stage


def _pair_knockout(tally: Tally, number: int) -> Round:
    saved = tally.saved
    seeds = saved.terms_of(1).names
    return knockout.pair(seeds, tally.through(number - 1) if number > 1 else seeds, saved.paired)


def _pair_swiss(tally: Tally, number: int) -> Round:
    from analytics.tournament.pairing import swiss  # Only pairing needs the library for matchings.

    saved, terms = tally.saved, tally.saved.terms
    order, away = {name: n for n, name in enumerate(terms.names)}, terms.away(number)
    ranked = sorted(
        tally.standings(),
        key=lambda row: (-row.points if terms.seeded else row.rank, order[row.name]),
    )
    points = {row.name: row.points for row in ranked if row.name not in away}
    fewest = terms.fewest_seats or terms.seats
    round = Round((), (*points,))
    if len(points) >= fewest:
        round = swiss.pair(
            points,
            saved.paired,
            terms.seats,
            fewest=fewest,
            seeded=terms.seeded,
            no_bye=tally.had_a_round_unplayed(),
            by_hand=saved.by_hand.get(number, ()),
        )
    return replace(round, absent=tuple(name for name in away if name not in terms.withdrawn))
