"""Prints the ratings of one fit to all games."""

from collections.abc import Mapping, Sequence
from typing import Final

from analytics.ratings.ranking import Anchor
from analytics.ratings.rating import MODEL, Rating, Ratings
from analytics.report import labels
from analytics.store.selection import Variant
from cli.catalogue import _
from cli.terminal.figures import left_out, span, variant_name
from cli.terminal.output import say, say_table, say_wrapped
from eventcore.translation import figure

MOST_TITLES: Final = 5
"""Past this many, only the `IN_FULL` most played get a table, and the others a row each."""
IN_FULL: Final = 3


def say_ratings(
    rated: Sequence[Ratings], variants: Sequence[Variant], anchor: Anchor | None
) -> None:
    games = {str(variant): variant.games for variant in variants}
    shown, others = rated, rated[:0]
    if len(rated) > MOST_TITLES and len({variant.game for variant in variants}) > MOST_TITLES:
        rated = sorted(rated, key=lambda each: -games[each.variant])
        shown, others = rated[:IN_FULL], rated[IN_FULL:]
    for each in shown:
        say(variant_name(*labels.rated_together(each.variant, variants)), "bold")
        ranked = [player for player in each.players if not player.is_provisional]
        if ranked:
            _say_players(each, ranked)
        if provisional := each.players[len(ranked) :]:
            say_provisional(each.min_games, is_first=not ranked)
            _say_players(each, provisional)
        for note in _notes(each, anchor):
            say_wrapped(note, "dim")
        say()
    if others:
        rows = [
            [
                variant_name(*labels.rated_together(each.variant, variants)),
                figure(games[each.variant]),
                len(each.players),
                _leader(each),
            ]
            for each in others
        ]
        say_table(
            [_("Other titles"), _("Games"), _("Players"), _("Highest rating")], rows, left=(0, 3)
        )
        say(_("--game shows one in full, and --json all."))
        say()
    say_wrapped(
        _("{model}. LOS is the likelihood of being stronger than the next player.", model=MODEL),
        "dim",
    )
    if any(player.flag for each in rated for player in each.players):
        say_wrapped(
            _(
                "Results that are too one-sided give no rating, and do not count for the "
                "other players."
            )
        )
        say(_("--ladder gives everybody a rating, from their first game."))


def say_provisional(min_games: int, *, is_first: bool) -> None:
    if not is_first:
        say()
    say(f"{labels.provisional(min_games)} (--min-games):")


def anchored(anchor: Anchor) -> str:
    return _(
        "The rating of {name} is fixed at {rating}. Each interval includes the doubt about how "
        "strong {name} really is.",
        name=anchor.name,
        rating=f"{anchor.rating:g}",
    )


def _leader(ratings: Ratings) -> str:
    best = next((each for each in ratings.players if not (each.flag or each.is_provisional)), None)
    if not best:
        return "-"
    form = _form(ratings, best)
    return f"{best.name}, {best.elo:{form}} ({span(best.low, best.high, form)})"


def _form(ratings: Ratings, player: Rating) -> str:
    """The format of a rating. It has a plus sign only if it is measured from the average."""
    return "z.0f" if ratings.anchor and ratings.anchor.group == player.group else "+z.0f"


def _interval(player: Rating, form: str) -> str:
    """A rating's interval. The anchor has none, and nor does a player with no rating."""
    return "-" if player.low == player.high else span(player.low, player.high, form)


def _say_players(ratings: Ratings, players: Sequence[Rating]) -> None:
    has_groups = any(player.group > 1 for player in ratings.players)
    is_flagged = any(player.flag for player in players)
    rows = [
        [
            player.name,
            figure(player.games),
            figure(player.score, ".1%"),
            "-" if player.elo is None else f"{player.elo:{_form(ratings, player)}}",
            _interval(player, _form(ratings, player)),
            figure(player.los, ".1%"),
            *[str(player.group)] * has_groups,
            *[str(labels.FLAGS.get(player.flag or "", ""))] * is_flagged,
        ]
        for player in players
    ]
    columns = [_("Player"), _("Games"), _("Score"), "Elo", "95%", "LOS"]
    columns += [_("Group")] * has_groups + [""] * is_flagged
    say_table(columns, rows, left=(0, len(columns) - 1) if is_flagged else (0,))


def _notes(ratings: Ratings, anchor: Anchor | None) -> list[str]:
    notes = []
    if anchor and ratings.anchor:
        notes.append(anchored(Anchor(ratings.anchor.name, anchor.rating)))
    elif anchor:
        notes.append(_("{name} has no rating here, so the average is 0.", name=anchor.name))
    if (groups := max(player.group for player in ratings.players)) > 1:
        notes.append(
            _("The {groups} groups never met, so their ratings cannot be compared.", groups=groups)
        )
    if (term := ratings.first_seat) and term.elo is None:
        notes.append(
            _(
                "The advantage of going first cannot be estimated: these results do not say "
                "who began, or they are too one-sided."
            )
        )
    elif term:
        notes.append(
            _(
                "The first seat is worth {elo:+z.0f} ({low:+z.0f} to {high:+z.0f}).",
                elo=term.elo,
                low=term.low,
                high=term.high,
            )
        )
    return notes


def say_left_out(counts: Mapping[str, int]) -> None:
    if counts:
        say(left_out(counts))
