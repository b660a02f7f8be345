"""What the terminal and the page call games, set-ups, results and form."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Final

from analytics.catalogue import _
from analytics.report.numbers import fixed, games, rating, span
from eventcore import BadInput, Catalogue
from eventcore.log.forfeits import read_reason
from eventcore.play.registry import GAMES
from eventcore.rules.game import AnyGame
from eventcore.translation import all_of

if TYPE_CHECKING:
    from analytics.ratings.ladder import Rung
    from analytics.results.outcomes import Outcome
    from analytics.stats.everyday import Record, Streak
    from analytics.store.selection import Filter, Variant

_FOLDERS: Final = re.compile(r"""(?<![\w.])(?:[A-Za-z]:|~)?[\\/](?:[^\\/'"\n:]+[\\/])+""")

FLAGS: Final = {
    "won-all": _.later("won every game"),
    "lost-all": _.later("lost every game"),
    "above": _.later("results set no upper limit"),
    "below": _.later("results set no lower limit"),
    "unbounded": _.later("no finite rating"),
}
_CAUSES: Final = {
    "resignation": _.later("resignation"),
    "forfeit": _.later("forfeit"),
    "report": _.later("report"),
    "no-show": _.later("no-show"),
    "correction": _.later("correction"),
}
_REASONS: Final = {
    "fork": _.later("forked games"),
    "conflict": _.later("copies that conflict"),
    "unfinished": _.later("unfinished games"),
    "crashed": _.later("crashed games"),
    "void": _.later("void games"),
    "bye": _.later("byes"),
    "absent": _.later("absences"),
    "no-show": _.later("no-shows"),
    "adjustment": _.later("bonuses and penalties"),
    "not played": _.later("unplayed pairings"),
    "no opponent": _.later("rows with no opponent"),
    "total": _.later("rows of totals"),
    "undated": _.later("games with no date to filter by"),
    "no result": _.later("games with no result"),
    "no players": _.later("rows with no players"),
    "two results": _.later("games with two results"),
    "same player": _.later("games with a player on both sides"),
    "listed twice": _.later("second listings of a game"),
    "duplicate": _.later("duplicates"),
    "ignored": _.later("plays marked to be ignored"),
    "damaged": _.later("damaged"),
    "unreadable": _.later("unreadable"),
    "shared": _.later("games seen from only one side"),
    "cooperative": _.later("solo or cooperative games"),
    "against guests": _.later("games against guests alone"),
    "unopposed": _.later("games with only one side"),
}


def rated(player: Rung) -> str:
    return _(
        "Rated {rating} ({span}) after {games}.",
        rating=rating(player.rating),
        span=span(rating(player.low), rating(player.high)),
        games=games(player.games),
    )


def letter(fate: str) -> str:
    """Translates one letter of a `Record.form`."""
    return _("W D L").split()["WDL".index(fate)]


def letters_key(records: Sequence[Record]) -> str:
    key = _("W is a win, D a draw and L a loss. The latest game is last.")
    if any(each.not_in_form for each in records):
        return f"{key} {_('Form and streaks leave out solo and cooperative games.')}"
    return key


def streak(run: Streak) -> str:
    if run.of == "wins":
        return _.plural("{n:,} win", "{n:,} wins", run.games)
    if run.of == "draws":
        return _.plural("{n:,} draw", "{n:,} draws", run.games)
    return _.plural("{n:,} loss", "{n:,} losses", run.games)


def streaks(record: Record) -> str:
    return _(
        "Current streak: {streak}. Most wins in a row: {count}.",
        streak=streak(record.streak),
        count=fixed(record.longest_win_streak),
    )


def provisional(min_games: int) -> str:
    return _.plural(
        "Provisional, with fewer than {n:,} game",
        "Provisional, with fewer than {n:,} games",
        min_games,
    )


def some_of(names: Sequence[str]) -> str:
    """Names the players who share a best score, or counts them if there are more than two."""
    if len(names) > 2:
        return _.plural("{n} player", "{n} players", len(names))
    return all_of(names) if names else player("")


def reason(why: str) -> str:
    return str(_REASONS.get(why, why))


def why_forfeited(stored: str) -> str:
    return without_folders(str(read_reason(stored)))


def player(name: str) -> str:
    return name or _("a guest")


def ending(outcome: Outcome) -> str:
    if outcome.kind == "win" and outcome.winners:
        who = all_of(player(outcome.players[seat - 1]) for seat in outcome.winners)
        return _.plural("{who} won", "{who} won", len(outcome.winners), who=who)
    return _("Drawn") if outcome.kind == "draw" else _("Nobody won")


def without_folders(text: str) -> str:
    """A report gets shared, so it names files without saying where they are."""
    return _FOLDERS.sub("", text)


def title_of(game: str) -> str:
    installed = _installed(game)
    return str(installed.title).partition(":")[0] if installed else game


@cache
def _installed(game: str) -> type[AnyGame] | None:
    try:
        return GAMES[game]
    except BadInput:  # Such as a title in a results file.
        return None


def set_up(variant: Variant, among: Collection[Variant] = ()) -> str:
    """Lists a variant's conditions.

    Those that it shares with every variant in `among` are left out, unless nothing would remain.
    """
    parts = [*map(str, variant.conditions)]
    own = [part for part in parts if any(part not in map(str, each.conditions) for each in among)]
    return ", ".join(own or parts)


def game_and_set_up(variant: Variant, title: Callable[[str], str] = title_of) -> str:
    return ", ".join([title(variant.game), *map(str, variant.conditions)])


def rated_together(key: str, variants: Collection[Variant]) -> list[Variant]:
    """The variants that a `Ratings.variant` stands for. Pooled ones are joined by a plus."""
    alone = [each for each in variants if str(each) == key]
    return alone or [each for each in variants if f" + {each} + " in f" + {key} + "]


def filters(wanted: Filter) -> Iterator[str]:
    if wanted.game:
        yield _("of {game}", game=title_of(wanted.game))
    if wanted.players:
        yield _("with {players}", players=all_of(wanted.players))
    if wanted.seats:
        yield _("at tables of {n}", n=wanted.seats)
    if wanted.since:
        yield _("from {date}", date=wanted.since)
    if wanted.until:
        yield _("until {date}", date=wanted.until)
    if wanted.box:
        yield _("in the box {name}", name=wanted.box)
    for key, value in wanted.options.items():
        yield _("with the option {key}={value}", key=key, value=value)
    for key, value in wanted.tags.items():
        yield _("tagged {key}={value}", key=key, value=value)


def asked(game: str, text: str) -> str:
    """A question's text or subject, or a table's comment. A game's own are in `sql/locale`.

    A subject that SQL builds as `'Seat ' || seat` is translated as `Seat {what}`.
    """
    if not text:
        return text
    start, _space, last = text.rpartition(" ")
    catalogues, what = [_], str(_CAUSES.get(last, last))
    if installed := _installed(game):
        catalogues.insert(0, Catalogue(str(installed.folder() / "sql" / "views.sql")))
        # A piece's name is among the game's own words.
        what = Catalogue(str(installed.folder() / "__init__.py"))(_literal(what))
    for catalogue in catalogues:
        if (whole := catalogue(_literal(text))) != text:
            return whole
        if catalogue(pattern := _literal(start) + " {what}", what=last) != f"{start} {last}":
            return catalogue(pattern, what=what)
    return text if start else what


def _literal(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")
