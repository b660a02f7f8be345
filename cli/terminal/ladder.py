"""Prints the ladder."""

from collections.abc import Sequence
from typing import Final

from analytics.ratings import ladder
from analytics.ratings.prediction import Accuracy, K, Prediction
from cli.catalogue import _
from cli.terminal.figures import game_name, span
from cli.terminal.output import say, say_table, say_wrapped
from cli.terminal.ratings import MOST_TITLES, anchored, say_provisional
from eventcore.translation import figure

FEW_GAMES: Final = 100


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
    has_dates = found.undated < found.games
    if found.ranked:
        _say_players(found.ranked, has_dates)
    if found.provisional:
        say_provisional(found.min_games, is_first=not found.ranked)
        _say_players(found.provisional, has_dates)
    say_wrapped(f"{ladder.MODEL}.", "dim")
    if found.anchor:
        say_wrapped(anchored(found.anchor), "dim")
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


def _say_players(players: Sequence[ladder.Rung], has_dates: bool) -> None:
    rows = [
        [
            "" if player.is_provisional else n,
            player.name,
            figure(player.games),
            f"{player.rating:.0f}",
            "-" if player.low == player.high else span(player.low, player.high, ".0f"),
            f"{player.history[-1].date:%Y-%m-%d}" if player.history[-1].date else "-",
        ]
        for n, player in enumerate(players, 1)
    ]
    columns = ["", _("Player"), _("Games"), _("Rating"), "95%", *[_("Last game")] * has_dates]
    say_table(columns, [row[: len(columns)] for row in rows], left=(1,))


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
    note = _(
        "A lower log loss or Brier score is better. Always predicting 50% gives a log "
        "loss of 0.693."
    )
    if prediction.games < FEW_GAMES:
        note += " " + _("With so few games, the difference is mostly luck.")
    say_wrapped(note, "dim")
