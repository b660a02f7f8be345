"""With `Player,Opponent`, a game may have a row for each of the two."""

import numpy as np

from analytics.catalogue import _
from analytics.results.coded import Ints, distinct
from analytics.results.outcomes import Outcome
from analytics.results.plays import Remark
from analytics.results.readers.sheets.endings import Ending, Endings, NoGame
from analytics.results.readers.sheets.reading import Reading
from analytics.results.readers.spelling import folded


def count_once(reading: Reading, endings: Endings, listed: str | None) -> list[Remark]:
    """Leaves out each row that repeats an earlier one from the other side, if most rows pair up."""
    leads = np.array([*map(_lead, endings.distinct)])[endings.which]
    games = np.flatnonzero((reading.sizes == 2) & (leads >= 0))
    if listed == "once" or not len(games):
        return []
    names, starts = reading.seats.player.mapped(folded).codes, reading.starts[games]
    own, other = names[starts], names[starts + 1]
    is_turned, about, lead = own > other, reading.about, leads[games]
    when = (each.mapped(folded).codes[games] for each in (about.date, about.round, about.game))
    meeting = distinct(np.minimum(own, other), np.maximum(own, other), *when)[1]
    played = endings.played[games]
    result = distinct(meeting, np.where(is_turned, 2 - lead, lead), played)[1]
    # The third such row from one side goes with the third from the other.
    firsts, pair = distinct(result, _counted(2 * result + is_turned))
    again = firsts[pair] != np.arange(len(games))
    alone = (np.bincount(pair) == 1)[pair] & played
    lines = reading.lines[games]
    if again.any() and (listed or 3 * alone.sum() <= played.sum()):
        endings.which[games[again]] = len(endings.distinct)
        endings.distinct.append(NoGame("listed twice"))
        if not alone.any() or listed:
            return [
                Remark(
                    _.later("each game is listed once for each of its players, and counted once")
                )
            ]
        said = _.later(
            "a game that is listed for both its players is counted once, but some rows have no "
            "such twin ({count:,}, first on line {line}); if every row is a game of its own, add "
            "--columns listed=once",
            count=int(alone.sum()),
            line=lines[alone.argmax()],
        )
        return [Remark(said, True)]
    first = distinct(meeting)[0][meeting]
    if (is_mirror := is_turned != is_turned[first]).any() and not listed:
        said = _.later(
            "lines {first} and {second} may be one game, listed from both sides. Each row is "
            "counted, as too few have a second row that agrees; to count such games once, add "
            "--columns listed=twice",
            first=lines[first[is_mirror.argmax()]],
            second=lines[is_mirror.argmax()],
        )
        return [Remark(said, True)]
    return []


def _lead(ending: Ending) -> int:
    """2, 1 or 0 as the first player won, drew or lost; and -1 if the row does not say."""
    if isinstance(ending, Outcome):
        return 1 + (1 in ending.winners) - (2 in ending.winners)
    return 1 + int(ending.points[0] - ending.points[1]) if len(ending.points) == 2 else -1


def _counted(keys: Ints) -> Ints:
    """How many rows above each have its key."""
    order = np.argsort(keys, kind="stable")
    counts = np.empty(len(keys), int)
    counts[order] = np.arange(len(keys)) - np.searchsorted(keys[order], keys[order])
    return counts
