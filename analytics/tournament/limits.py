"""What a tournament's terms may be, and how they may change once it has begun."""

from collections.abc import Iterable, Sequence

from analytics.catalogue import _
from analytics.results.scoring import check_points
from analytics.tournament import edits, events
from analytics.tournament.events import Event
from analytics.tournament.formats import format_of
from analytics.tournament.pairing.rounds import Table
from analytics.tournament.plan import rules_for
from analytics.tournament.requests import Refused
from analytics.tournament.state import Tournament
from analytics.tournament.terms import MAX_ENTRANTS, Adjustable, Terms
from eventcore import BadInput
from eventcore.safe_text import did_you_mean


def check_new(tournament: Tournament, renamed: Iterable[str] = ()) -> None:
    terms = tournament.terms
    check_points(terms.worth, terms.seats)
    check_terms(tournament)
    _check_no_teams(terms)
    for key, names in (
        ("withdrawn", terms.withdrawn),
        ("absent", terms.absent),
        ("renamed", renamed),
    ):
        for name in names:
            try:
                _check_entered(terms, name)
            except Refused as refusal:
                raise BadInput(f"{key}: {refusal}") from None


def _check_no_teams(terms: Terms) -> None:
    """Every format pairs and ranks single players, and none shares out partners fairly."""
    fewest = terms.smallest_table if terms.format == "swiss" else terms.seats
    for seats in reversed(rules_for(terms, terms.seats).seat_counts):
        if fewest <= seats <= terms.seats and rules_for(terms, seats).teams:
            raise BadInput(
                _(
                    "game: at a table of {seats}, {game} is played in teams, and a tournament "
                    "cannot choose partners. To rank fixed teams, enter each team under one "
                    "name, with installed = false. To compare bots, use `eventcore simulate`",
                    seats=seats,
                    game=terms.game,
                )
            )


def check_terms(tournament: Tournament) -> None:
    terms = tournament.terms
    format_of(tournament).check()
    if len(terms.entrants) > MAX_ENTRANTS:
        raise BadInput(_("entrants: there can be at most {limit:,}", limit=MAX_ENTRANTS))
    if terms.sprt and not terms.repeats:
        raise BadInput(
            _(
                "sprt: the test needs a cap on its length; set repeats to the most pairs of "
                "games to play"
            )
        )
    if terms.sprt and not tournament.is_duel:
        raise BadInput(_("sprt: the test is only for a match between two bots"))
    if terms.tiebreaks and len({*terms.tiebreaks}) < len(terms.tiebreaks):
        raise BadInput(_("tiebreaks: the same tie-break is given twice"))
    if terms.chance == "manual" and not terms.people:
        raise BadInput(
            _(
                "chance: manual needs people among the entrants, because somebody has to type "
                "what chance gives"
            )
        )
    if not terms.installed and len(terms.people) < len(terms.entrants):
        raise BadInput(_("entrants: a bot cannot play a game that is not installed"))


def check_change(tournament: Tournament, event: Event) -> None:
    """Refuses an event that may not happen now, whoever asks for it."""
    terms = tournament.terms
    match event:
        case events.Entered(entry):
            _check_free(tournament, entry.player.name)
            if format_of(tournament).is_closed:
                raise Refused(
                    "drawn",
                    _.later(
                        "a knockout takes no more entrants once it is drawn, unless its first "
                        "round is paired again with them"
                    ),
                )
            if tournament.round and entry.player.kind == "person" and not terms.people:
                raise Refused(
                    "bots-alone",
                    _.later(
                        "entrants: people cannot join a tournament that began with only bots, "
                        "because its rounds have several games at each table"
                    ),
                )
        case events.TakenOut(name):
            _check_entered(terms, name)
            if tournament.line_ups and name in tournament.line_ups[-1].names:
                raise Refused(
                    "paired",
                    _.later(
                        "{name} cannot be taken out, because a round was paired while they were "
                        "entered. Withdraw them, or rename them if the name is wrong "
                        "(in the file, with `withdrawn` or `renamed`)",
                        name=name,
                    ),
                )
        case events.Renamed(name, to):
            _check_entered(terms, name)
            _check_free(tournament, to, but_for=name)
        case events.Withdrew(name) | events.CameBack(name) | events.AbsenceSet(name):
            _check_entered(terms, name)
        case events.Adjusted(keys):
            _check_keys(tournament, keys)


def _check_entered(terms: Terms, name: str) -> None:
    if name not in terms.entries:
        hint = did_you_mean(name, [*terms.names])
        raise Refused(
            "no-such-entrant",
            _.later("no entrant is called '{name}'; {hint}", name=name, hint=hint),
        )


def _check_free(tournament: Tournament, name: str, but_for: str | None = None) -> None:
    """Refuses a name that another entrant has or once had, because old logs still use it."""
    if name in tournament.terms.entries or tournament.renamed.get(name, but_for) != but_for:
        raise Refused(
            "name-taken",
            _.later("'{name}' cannot be used, as another entrant is or was called that", name=name),
        )


def _check_keys(tournament: Tournament, keys: Adjustable) -> None:
    terms = tournament.terms
    changed = edits.changed(terms.adjustable, keys).keys()
    if "points" in changed:
        check_points(keys.worth, terms.seats)
    if format_of(tournament).is_closed and (late := changed & {"rounds", "repeats", "playoff"}):
        raise Refused(
            "drawn", _.later("{key} cannot change once the play-off is drawn", key=min(late))
        )
    if "third_place" in changed and tournament.draw and not format_of(tournament).has_next_round:
        raise Refused("drawn", _.later("to change third_place now, pair the final again"))
    if keys.rounds and keys.rounds < tournament.round and "rounds" in changed:
        raise Refused(
            "paired",
            _.later("rounds cannot be fewer than the {n} that are paired", n=tournament.round),
        )
    if tournament.line_ups and (keys.repeats or 1) < (before := tournament.line_ups[-1].repeats):
        raise Refused(
            "paired",
            _.later(
                "repeats was {before}, and cannot be lowered once the tournament has begun",
                before=before,
            ),
        )


def check_tables(tournament: Tournament, tables: Sequence[Table]) -> None:
    """Refuses tables that the organiser chose by hand, if the next round cannot have them."""
    terms, seated = tournament.terms, set[str]()
    if not format_of(tournament).seats_by_hand:
        raise Refused(
            "fixed-tables",
            _.later(
                "only the rounds of a Swiss can be seated by hand; here, who meets whom is fixed"
            ),
        )
    away, fewest = terms.away(tournament.round + 1), terms.smallest_table
    for table in tables:
        if not fewest <= len(table) <= terms.seats:
            sizes = _.later("{low} to {high}", low=fewest, high=terms.seats)
            raise Refused(
                "table-size",
                _.later(
                    "a table seats {allowed}, not {count}: {names}",
                    allowed=sizes if fewest < terms.seats else fewest,
                    count=len(table),
                    names=", ".join(table),
                ),
            )
        for name in table:
            _check_entered(terms, name)
            if name in away:
                raise Refused("away", _.later("{name} is not playing in this round", name=name))
            if name in seated:
                raise Refused("seated-twice", _.later("{name} is seated twice", name=name))
            seated.add(name)
