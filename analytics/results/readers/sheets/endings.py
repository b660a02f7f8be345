"""How each game ended. Games that differ only in names and margins share one decision."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from math import isnan

import numpy as np
from msgspec import Struct

from analytics.catalogue import _
from analytics.results.coded import Bools, Floats, Ints, distinct
from analytics.results.outcomes import Outcome
from analytics.results.readers.columns import several
from analytics.results.readers.deciding import decide
from analytics.results.readers.sheets.cells.column import on_line
from analytics.results.readers.sheets.reading import Reading, Unsettled, by_chair
from analytics.results.readers.spelling import bare, quoted
from eventcore.errors import BadInput
from eventcore.safe_text import did_you_mean


class NoGame(Struct, frozen=True):
    reason: str
    points: tuple[float, ...] = ()
    """What each player gets all the same, in a bye or a no-show."""


Ending = Outcome | NoGame


class Endings(Struct):
    distinct: list[Ending]
    which: Ints
    """For each game, the index of its ending in `distinct`."""
    lowest_wins: Bools
    is_by_scores: Bools
    """Whether nothing but its scores decided it."""

    def games(self, kinds: Sequence[bool]) -> Bools:
        """Which games have an ending that `kinds` marks. It has an item for each of `distinct`."""
        return np.array(kinds, bool)[self.which]

    @property
    def played(self) -> Bools:
        return self.games([isinstance(ending, Outcome) for ending in self.distinct])


def end_games(reading: Reading, columns: Mapping[str, str]) -> Endings:
    seats, count = reading.seats, len(reading.sizes)
    lowest = _lowest_wins(reading, columns)
    endings = Endings(
        [NoGame("no players")], np.zeros(count, np.int32), lowest, np.zeros(count, bool)
    )
    joint, won = _cooperation(reading, columns)
    placed = _places(reading, columns.get("zero"))
    has_team = seats.team.each(bool)
    for games, chairs in reading.tables:
        marks, places, scores = (by_chair(each, chairs) for each in (won, placed, seats.score))
        is_unmarked = np.isnan(marks).all(0) & np.isnan(places).all(0)
        endings.is_by_scores[games] = is_unmarked & ~np.isnan(scores).any(0)
        teams = _teams(by_chair(seats.team.codes, chairs), by_chair(has_team, chairs))
        scores = _merits(scores, teams)
        keys = [*map(_numbered, (*marks, *places, *scores)), *teams]
        firsts, which = distinct(reading.reason.codes[games], joint[games], lowest[games], *keys)
        endings.which[games] = len(endings.distinct) + which
        for game, *cells in zip(
            games[firsts].tolist(),
            *(each[:, firsts].T.tolist() for each in (marks, places, scores, teams)),
            strict=True,
        ):
            ending = _ending(reading.reason.at(game), bool(joint[game]), bool(lowest[game]), *cells)
            endings.distinct.append(ending)
    return endings


def _ending(reason: str, is_joint: bool, lowest_wins: bool, *cells: list[float]) -> Ending:
    marks, places, scores, teams = ([None if isnan(n) else n for n in each] for each in cells)
    is_marked = any(mark is not None for mark in marks)
    if reason:
        is_due = is_marked and reason in ("bye", "absent", "no-show")
        return NoGame(reason, tuple(mark or 0.0 for mark in marks) if is_due else ())
    return decide(
        len(marks),
        won=[bool(mark) for mark in marks] if is_marked else [],
        places=places,
        scores=scores,
        teams=[str(team or "") for team in teams],
        lowest_wins=lowest_wins,
        cooperative=is_joint,
    ) or NoGame("no result")


def _places(reading: Reading, zero: str | None) -> Floats:
    """Each seat's place, counting from 1. In a sheet, 0 may be the first place or none."""
    places = reading.seats.place
    if not (places == 0).any():
        return places
    if zero == "first":
        return places + 1
    game = np.arange(len(reading.sizes)).repeat(reading.sizes)
    is_placed = np.bincount(game, places > 0) > 0
    has_zero = is_placed & (np.bincount(game, places == 0) > 0)
    if not zero and 2 * has_zero.sum() > is_placed.sum():
        question = _(
            "most games have a place 0. If it is the winner's, add --columns zero=first; if it "
            "means no place, add --columns zero=unplaced"
        )
        raise on_line(reading.lines[has_zero.argmax()], Unsettled(question, "zero"))
    return np.where(places == 0, np.nan, places)


def _lowest_wins(reading: Reading, columns: Mapping[str, str]) -> Bools:
    titles = reading.about.game
    low = several(columns.get("lowest", ""))
    known = {bare(title) for title in titles.used()}
    for title in low:
        # Another file or sheet may have that title, but a near miss here is a slip.
        if bare(title) not in known and (near := get_close_matches(title, titles.used(), 1, 0.8)):
            raise BadInput(
                _(
                    "--columns lowest: no game is called {title}; {hint}",
                    title=quoted(title),
                    hint=did_you_mean(title, near),
                )
            )
    wanted = {*map(bare, [*low, columns.get("lowest", "")])} - {""}
    return titles.each(lambda title: bare(title) in wanted or columns.get("wins") == "lowest")


def _cooperation(reading: Reading, columns: Mapping[str, str]) -> tuple[Bools, Floats]:
    """Which games were cooperative, and each seat's `won` once that is known."""
    if reading.cooperative is not None and not reading.cooperative.any():
        return reading.cooperative, reading.seats.won
    won, count = reading.seats.won.copy(), len(reading.sizes)
    winners, losers, marked = np.zeros((3, count), int)
    for games, chairs in reading.tables:
        marks = by_chair(won, chairs)
        winners[games], losers[games] = (marks == 1).sum(0), (marks == 0).sum(0)
        marked[games] = (~np.isnan(marks)).sum(0)
    is_open = ~reading.reason.each(bool)
    joint = reading.cooperative
    if joint is None:
        is_level = is_open & (marked > 0) & ((winners == reading.sizes) | (losers == marked))
        is_draw = columns.get("shared") == "draw"
        won[(is_level & is_draw & (reading.sizes > 1)).repeat(reading.sizes)] = 0.5
        joint = is_level & (not is_draw)
    if (is_shared := joint & (reading.sizes > 1)).any():
        # In a title that is only ever played together, a game with no winner is a loss.
        titles = reading.about.game.mapped(bare)
        rivalled = titles.codes[~joint & (marked > 0) & (reading.sizes > 1)]
        is_lost = is_open & (marked == 0) & np.isin(titles.codes, titles.codes[is_shared])
        is_lost &= titles.each(bool) & ~np.isin(titles.codes, rivalled)
        won[is_lost.repeat(reading.sizes)] = 0
        joint = joint | is_lost
    return joint, won


def _teams(labels: Ints, has_team: Bools) -> Ints:
    """Numbers each team by its first chair, counting from 1. A player with no team gets 0."""
    teams = np.zeros(labels.shape, np.int32)
    for chair in reversed(range(len(labels))) if has_team.any() else ():
        teams[(labels == labels[chair]) & has_team] = chair + 1
    return teams


def _merits(scores: Floats, teams: Ints) -> Floats:
    """Only the order of the scores matters, except where a team's may have to be added up."""
    if np.isnan(scores).all():
        return scores
    ranks = np.zeros(scores.shape)
    for other in scores:
        ranks += other < scores
    is_summed = np.zeros(scores.shape[1], bool)
    for team, other in zip(teams, scores, strict=True) if teams.any() else ():
        is_summed |= ((teams == team) & (team > 0) & (scores != other)).any(0)
    return np.where(np.isnan(scores) | is_summed, scores, ranks)


def _numbered(values: Floats) -> Ints:
    """The same whole number for the same value. Nearly all are small multiples of a half."""
    if (is_unknown := np.isnan(values)).all():
        return np.zeros(len(values), np.uint8)
    halves = np.where(is_unknown, 0, 2 * values + 1)
    whole = halves.clip(0, 1 << 20).astype(np.int32)
    is_plain = (whole == halves).all() and not (values < 0).any()
    return whole if is_plain else np.unique(values, return_inverse=True)[1]
