"""What the page opens with: who won or leads, and how sure that is."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import hypot
from statistics import NormalDist
from typing import Final, Literal

from msgspec import Struct

from analytics.catalogue import _
from analytics.report import labels, numbers
from analytics.report.contents import Contents
from analytics.report.layout import is_clear
from analytics.report.sections import Section
from analytics.results.intervals import Z95
from analytics.results.scoring import Scoring
from analytics.results.standings import Standing
from analytics.results.table import column_of
from analytics.stats.season import Rules, Season
from analytics.stats.season_table import shown
from analytics.tournament.duel import Duel
from analytics.tournament.report import Report
from eventcore.translation import all_of, number

MOST_NAMED: Final = 3
MOST_LISTED: Final = 16
SURE: Final = 0.975
"""Above this chance of being stronger, the 95% interval of the difference leaves out zero."""


class Headline(Struct, frozen=True):
    status: str
    headline: str
    details: list[str]
    is_provisional: bool = False
    section: Literal["standings", "ratings", "answers"] = "standings"
    """The section that backs up the headline.

    The first headline's section comes first on the page.
    """


def headlines(contents: Contents) -> Iterator[Headline]:
    sections, rated = contents.sections, contents.ladder.players
    tournaments = [each for each in sections if each.tournament]
    under_way = [each for each in tournaments if each.event and not each.event.is_finished]
    if contents.stats.season and opens_with_season(contents):
        yield _season(contents.stats.season)
        yield from (_standings(contents, each) for each in under_way[-MOST_NAMED:])
        return
    if any(each.is_paired for each in contents.stats.differences) and not tournaments:
        yield _sweep(contents)
        if contents.is_one_bot:
            return
    if len(sections) == 1 and (tournaments or len(rated) < 3 or _is_one_event(contents)):
        yield _standings(contents, sections[0])
        return
    for section in tournaments if len(tournaments) <= MOST_NAMED else under_way:
        yield _standings(contents, section)
    # Points reward turning up, so results that are no single event go by rating.
    if len(rated) > 1 and contents.ladder.ranked:
        yield _ladder(contents)
    elif not tournaments:
        yield _standings(contents, sections[0])


def opens_with_season(contents: Contents) -> bool:
    """Whether the page opens with the season.

    A database of hundreds of events is not meant as one.
    """
    season = contents.stats.season
    return bool(season and season.standings and (shown(season) or season.rules != Rules()))


def _is_one_event(contents: Contents) -> bool:
    return len(contents.events) == 1 and all(game.outcome.round for game in contents.games)


def _season(season: Season) -> Headline:
    rows, is_provisional = season.standings, bool(season.unfinished)
    status = _.plural("After {n} event", "After {n:,} events", len(season.events))
    if is_provisional:
        status = _(
            "Events finished: {done} of {count}",
            done=len(season.events) - len(season.unfinished),
            count=len(season.events),
        )
    if not any(row.points for row in rows):
        return Headline(status, _("No event has given points yet"), [], is_provisional)
    who, n = _named([row.name for row in rows if row.rank == 1])
    headline = _.plural("{who} leads the season", "{who} share the season's lead", n, who=who)
    return Headline(status, headline, _lead(rows, None), is_provisional)


def _standings(contents: Contents, section: Section) -> Headline:
    event, rows = section.tournament, section.standings
    is_provisional = bool(event and not event.is_finished)
    status = _status(event) if event else _("Standings")
    if event and len(contents.sections) > 1:
        status = f"{section.title} · {status}"
    if not any(row.games for row in rows):
        return Headline(status, _("No game has finished yet"), [], is_provisional)
    if event and event.duel:
        return Headline(status, *_duel(event, event.duel), is_provisional)
    if event and event.bracket:
        return Headline(status, *_knockout(event), is_provisional)
    if event and event.groups:
        return Headline(status, *_groups(event), is_provisional)
    details = _lead(rows, section.event.scoring if section.event else None)
    if len(rows) > 1 and rows[1].rank > 1:
        details += _how_sure(contents, rows[0].name, rows[1].name)
    is_final = bool(event and event.is_finished)
    return Headline(status, _in_front(rows, is_final), details, is_provisional)


def _knockout(event: Report) -> tuple[str, list[str]]:
    if event.is_finished:
        final, *for_third = event.bracket[-1].ties
        details = [_("{name} came third.", name=tie.through) for tie in for_third if tie.through]
        if others := [name for name in final.players if name != final.through]:
            said = _.plural(
                "{who} was the other finalist.",
                "{who} were the other finalists.",
                len(others),
                who=all_of(others),
            )
            details.insert(0, said)
        return _in_front(event.standings, True), details
    left = {name for name, reach in event.reached.items() if reach.fate in ("still-in", "winner")}
    still_in = [row.name for row in event.standings if row.name in left]
    who, n = _named(still_in)
    if n == 1 and event.reached[who].fate == "winner":
        return _("{who} won the final", who=who), [_("Third place is still to be decided.")]
    details = [f"{all_of(still_in)}."] if MOST_NAMED < n <= MOST_LISTED else []
    return _.plural("{who} is still in", "{who} are still in", n, who=who), details


def _groups(event: Report) -> tuple[str, list[str]]:
    details = [
        f"{_('Group {name}', name=group.name)}: {_in_front(group.standings, event.is_finished)}."
        for group in event.groups
    ]
    if event.is_finished:
        return _in_front(event.standings, True), details
    return _("The groups are being played"), details


def _named(names: Sequence[str]) -> tuple[str, int]:
    """Who they are, or how many if they are more than a few."""
    n = len(names)
    return all_of(names) if 0 < n <= MOST_NAMED else _.plural("{n} player", "{n} players", n), n


def _in_front(rows: Sequence[Standing], is_final: bool) -> str:
    who, n = _named([row.name for row in rows if row.rank == 1])
    if is_final:
        return _.plural("{who} is the winner", "{who} share first place", n, who=who)
    return _.plural("{who} leads", "{who} share the lead", n, who=who)


def _status(event: Report) -> str:
    if event.is_finished:
        return _("Final result")
    if event.duel or event.rounds < 2:
        return _("Under way")
    return _("Under way: round {round} of {rounds}", round=event.round, rounds=event.rounds)


def _lead(rows: Sequence[Standing], scoring: Scoring | None) -> list[str]:
    """By how much the first is ahead. A season has no `scoring` of its own."""
    own = number(rows[0].points)
    if len(rows) == 1:
        return [_("Points: {points}.", points=own)]
    first, second = rows[:2]
    if second.rank == 1:
        return [_("Points: {points}.", points=own), _("No tie-break separates them.")]
    if first.points != second.points:
        other = number(second.points)
        return [
            _("Points: {own}, to {other} for {rival}.", own=own, other=other, rival=second.name)
        ]
    tiebreaks = scoring.tiebreaks if scoring else ()
    deciding = [each for each in tiebreaks if first.tiebreak(each) != second.tiebreak(each)]
    said = {"rival": second.name, "own": own}
    if not deciding:
        return [_("Level on points with {rival}, at {own}, and ahead on a tie-break.", **said)]
    return [
        _(
            "Level on points with {rival}, at {own}, and ahead on a tie-break: {tiebreak}.",
            tiebreak=column_of(deciding[0]).name,
            **said,
        )
    ]


def _ladder(contents: Contents) -> Headline:
    ladder = contents.ladder
    first, *others = ladder.ranked
    details = [labels.rated(first)]
    details += _by_ladder(contents, first.name, others[0].name) if others else ()
    if higher := [each.name for each in ladder.provisional if each.rating > first.rating]:
        who, n = _named(higher)
        details.append(
            _.plural(
                "{who} is rated higher, but a player needs {games} to be ranked.",
                "{who} are rated higher, but a player needs {games} to be ranked.",
                n,
                who=who,
                games=numbers.games(ladder.min_games),
            )
        )
    return Headline(
        _("Ladder"), _("{who} tops the ladder", who=first.name), details, section="ratings"
    )


def _how_sure(contents: Contents, name: str, rival: str) -> Sequence[str]:
    if (chance := _by_fit(contents, name, rival)) is None:
        return _by_ladder(contents, name, rival)
    return _said(chance, name, rival, by_ladder=False)


def _by_fit(contents: Contents, name: str, rival: str) -> float | None:
    """The fit knows it exactly of neighbours in its order."""
    if len(contents.ratings) != 1:
        return None
    players = contents.ratings[0].players
    for above, below in pairwise(players):
        if above.los is not None and {above.name, below.name} == {name, rival}:
            return above.los if above.name == name else 1 - above.los
    return None


def _by_ladder(contents: Contents, name: str, rival: str) -> Sequence[str]:
    rated = {player.name: player for player in contents.ladder.players}
    if name not in rated or rival not in rated:
        return []
    one, other = rated[name], rated[rival]
    deviation = hypot(one.high - one.low, other.high - other.low) / (2 * Z95)
    chance = NormalDist().cdf((one.rating - other.rating) / deviation)
    return _said(chance, name, rival, by_ladder=True)


def _said(chance: float, name: str, rival: str, *, by_ladder: bool) -> Sequence[str]:
    said = {"name": name, "rival": rival, "odds": numbers.chance(chance)}
    sentence = (
        _(
            "By the ladder, the chance that {name} is really stronger than {rival} is {odds}.",
            **said,
        )
        if by_ladder
        else _("The chance that {name} is really stronger than {rival} is {odds}.", **said)
    )
    return [sentence, _clear_or_luck(chance >= SURE)]


def _clear_or_luck(is_sure: bool) -> str:
    return _("That is a clear lead.") if is_sure else _("The lead could be luck.")


def _duel(event: Report, duel: Duel) -> tuple[str, list[str]]:
    name, rival = duellists(event)
    details = []
    if duel.elo is not None:
        elo = numbers.rating(duel.elo, "+")
        elo += "" if duel.margin is None else f" ± {numbers.rating(duel.margin)}"
        details.append(_("{name} against {rival}: {elo} Elo.", name=name, rival=rival, elo=elo))
    details.append(_("Pairs of games: {count}.", count=numbers.fixed(sum(duel.pairs))))
    if duel.accepted and duel.hypotheses:
        low, high = map(number, duel.hypotheses)
        near, far = (high, low) if duel.accepted == "H1" else (low, high)
        details.append(_("By the SPRT, the lead is nearer {near} than {far}.", near=near, far=far))
    if duel.accepted == "H1":
        headline = _("{name} passed the test against {rival}", name=name, rival=rival)
    elif duel.accepted == "H0":
        headline = _("{name} failed the test against {rival}", name=name, rival=rival)
    elif duel.bounds:
        headline = (
            _("The test ended undecided") if event.is_finished else _("The test is not decided yet")
        )
    else:
        headline = _in_front(event.standings, event.is_finished)
        if duel.elo is not None and duel.margin is not None:
            details.append(_clear_or_luck(abs(duel.elo) > duel.margin))
    if event.forfeits:
        headline = _.plural(
            "{verdict}, with {n:,} game forfeited",
            "{verdict}, with {n:,} games forfeited",
            len({each.log for each in event.forfeits}),
            verdict=headline,
        )
        details.append(_("A forfeit counts as a loss, so this may not measure playing strength."))
    return headline, details


def duellists(event: Report) -> Sequence[str]:
    """The first entrant, whose side a `Duel` takes, has the first seat of the first game."""
    return next(game.players for each in event.pairings for game in each.games)


def _sweep(contents: Contents) -> Headline:
    found = contents.stats
    answers = {(each.game, each.name): each for each in found.answers}
    clear = [
        (abs(each.value) / max(each.high - each.low, 1e-9), n, each)
        for n, each in enumerate(found.differences)
        if each.low is not None and each.high is not None and is_clear(each)
    ]
    details: dict[str, str] = {}
    for _strength, _n, each in sorted(clear, reverse=True):
        answer = answers[each.game, each.name]
        both = found.leagues[each.variant].variant, found.leagues[each.against].variant
        value, low, high = (
            numbers.amount(end or 0, answer.is_rate, "+")
            for end in (each.value, each.low, each.high)
        )
        details.setdefault(
            each.name,
            _(
                "{question} {subject}: {value} ({span}) with “{set_up}”, against “{other}”.",
                question=labels.asked(each.game, answer.question),
                subject=labels.asked(each.game, each.subject),
                value=value,
                span=numbers.span(low, high),
                set_up=labels.set_up(both[0], both),
                other=labels.set_up(both[1], both),
            ),
        )
    headline = _.plural(
        "{n} of {all} differences between set-ups is clear",
        "{n} of {all} differences between set-ups are clear",
        len(clear),
        all=len(found.differences),
    )
    caveat = _(
        "A difference is clear if its 95% interval leaves out zero. Luck alone makes "
        "one in 20 look clear."
    )
    clearest = [*details.values()][:MOST_NAMED]
    return Headline(_("Set-ups compared"), headline, [*clearest, caveat], section="answers")
