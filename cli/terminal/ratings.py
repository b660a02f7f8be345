"""Prints ratings, and the ladder."""

from collections.abc import Mapping, Sequence
from typing import Final

from analytics.ratings import MODEL, Ratings, ladder
from analytics.ratings.prediction import Accuracy, K, Prediction
from analytics.report import words
from analytics.store.selection import Variant
from cli.catalogue import _
from cli.terminal.figures import game_name, left_out, span, variant_name
from cli.terminal.output import say, say_table, say_wrapped
from eventcore.language import figure

MOST_TITLES: Final = 5
"""Past this many, only the `IN_FULL` most played get a table, and the others a row each."""
IN_FULL: Final = 3
FEW_GAMES: Final = 100


def say_ratings(rated: Sequence[Ratings], variants: Sequence[Variant]) -> None:
    games = {str(variant): variant.games for variant in variants}
    shown, others = rated, rated[:0]
    if len(rated) > MOST_TITLES and len({variant.game for variant in variants}) > MOST_TITLES:
        rated = sorted(rated, key=lambda each: -games[each.variant])
        shown, others = rated[:IN_FULL], rated[IN_FULL:]
    for each in shown:
        say(variant_name(each.variant), "bold")
        _say_players(each)
        for note in _notes(each):
            say_wrapped(note, "dim")
        say()
    if others:
        rows = [
            [
                variant_name(each.variant),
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
            _("One-sided results put no bound on a rating, and are left out of the others.")
        )
        say(_("--ladder gives everybody a rating, from their first game."))


def _leader(ratings: Ratings) -> str:
    best = next((player for player in ratings.players if not player.flag), None)
    if not best:
        return "-"
    return f"{best.name}, {best.elo:+z.0f} ({span(best.low, best.high, '+z.0f')})"


def _say_players(ratings: Ratings) -> None:
    has_groups = any(player.group > 1 for player in ratings.players)
    is_flagged = any(player.flag for player in ratings.players)
    rows = [
        [
            player.name,
            figure(player.games),
            figure(player.score, ".1%"),
            "-" if player.elo is None else f"{round(player.elo):+}",
            "-" if player.elo is None else span(player.low, player.high, "+z.0f"),
            figure(player.los, ".1%"),
            *[str(player.group)] * has_groups,
            *[str(words.FLAGS.get(player.flag or "", ""))] * is_flagged,
        ]
        for player in ratings.players
    ]
    columns = [_("Player"), _("Games"), _("Score"), "Elo", "95%", "LOS"]
    columns += [_("Group")] * has_groups + [""] * is_flagged
    say_table(columns, rows, left=(0, len(columns) - 1) if is_flagged else (0,))


def _notes(ratings: Ratings) -> list[str]:
    notes = []
    if (groups := max(player.group for player in ratings.players)) > 1:
        notes.append(
            _("The {groups} groups never met, so their ratings cannot be compared.", groups=groups)
        )
    if (term := ratings.first_seat) and term.elo is None:
        notes.append(
            _("These results do not say who began, or do not bound the first seat's worth.")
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


def say_ladder(found: ladder.Ladder) -> None:
    titles = found.titles
    named = ", ".join(map(game_name, titles))
    if len(titles) > MOST_TITLES:
        named = _("{count:,} titles", count=len(titles))
    say(
        _.plural(
            "{titles}: a ladder of {n:,} game",
            "{titles}: a ladder of {n:,} games",
            found.games,
            titles=named,
        ),
        "bold",
    )
    rows = [
        [
            n,
            player.name,
            figure(player.games),
            f"{player.rating:.0f}",
            span(player.low, player.high, ".0f"),
            f"{player.history[-1].date:%Y-%m-%d}" if player.history[-1].date else "-",
        ]
        for n, player in enumerate(found.players, 1)
    ]
    columns = ["", _("Player"), _("Games"), _("Rating"), "95%", _("Last game")]
    width = len(columns) - (found.undated == found.games)
    say_table(columns[:width], [row[:width] for row in rows], left=(1,))
    say_wrapped(f"{ladder.MODEL}.", "dim")
    if len(titles) > 1:
        say(_("All {count:,} titles count together. --game chooses one.", count=len(titles)))
    if found.undated:
        say(
            _.plural(
                "{n:,} game with no date went by the order in the file.",
                "{n:,} games with no date went by the order in the file.",
                found.undated,
            )
        )
    if found.prediction:
        say()
        _say_prediction(found.prediction)


def _say_prediction(prediction: Prediction) -> None:
    def row(name: str, accuracy: Accuracy) -> list[str]:
        losses = [figure(each, ".3f") for each in (accuracy.log_loss, accuracy.brier)]
        return [name, *losses, figure(accuracy.called, ".1%")]

    say_table(
        [_("Predicting each next game"), _("Log loss"), "Brier", _("Called right")],
        [
            row(_("This ladder"), prediction.ladder),
            row(_("Plain Elo, K = {k}", k=K), prediction.elo),
        ],
    )
    note = _("Lower losses are better. Always saying 50% has a log loss of 0.693.")
    if prediction.games < FEW_GAMES:
        note += " " + _("With so few games, the difference is mostly luck.")
    say_wrapped(note, "dim")


def say_left_out(counts: Mapping[str, int]) -> None:
    if counts:
        say(left_out(counts))
