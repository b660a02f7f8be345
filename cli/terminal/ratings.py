"""Prints ratings, and the ladder."""

from collections.abc import Mapping, Sequence
from typing import Final

from analytics.ratings import MODEL, Ratings, ladder
from analytics.ratings.prediction import Accuracy, K, Prediction
from analytics.store.selection import Variant
from cli.terminal.output import say, say_table, say_wrapped
from cli.terminal.tables import left_out

MOST_TITLES: Final = 5
"""Past this many, only the `IN_FULL` most played get a table, and the others a row each."""
IN_FULL: Final = 3
FEW_GAMES: Final = 100

FLAGS: Final = {
    "won-all": "won every game",
    "lost-all": "lost every game",
    "above": "never lost to the rated",
    "below": "never scored off the rated",
    "unbounded": "no finite rating",
}


def say_ratings(rated: Sequence[Ratings], variants: Sequence[Variant]) -> None:
    games = {str(variant): variant.games for variant in variants}
    shown, others = rated, rated[:0]
    if len(rated) > MOST_TITLES and len({variant.game for variant in variants}) > MOST_TITLES:
        rated = sorted(rated, key=lambda each: -games[each.variant])
        shown, others = rated[:IN_FULL], rated[IN_FULL:]
    for each in shown:
        say(each.variant, "bold")
        _say_players(each)
        for note in _notes(each):
            say_wrapped(note, "dim")
        say()
    if others:
        rows = [
            [each.variant, f"{games[each.variant]:,}", len(each.players), _leader(each)]
            for each in others
        ]
        say_table(["Other titles", "Games", "Players", "Highest rating"], rows, left=(0, 3))
        say("--game shows one in full, and --json all.")
        say()
    say_wrapped(f"{MODEL}. LOS is the likelihood of being stronger than the next player.", "dim")
    if any(player.flag for each in rated for player in each.players):
        say_wrapped("One-sided results put no bound on a rating, and are left out of the others.")
        say("--ladder gives everybody a rating, from their first game.")


def _leader(ratings: Ratings) -> str:
    best = next((player for player in ratings.players if not player.flag), None)
    if not best:
        return "-"
    return f"{best.name}, {best.elo:+z.0f} ({best.low:+z.0f} to {best.high:+z.0f})"


def _say_players(ratings: Ratings) -> None:
    has_groups = any(player.group > 1 for player in ratings.players)
    is_flagged = any(player.flag for player in ratings.players)
    rows = [
        [
            player.name,
            f"{player.games:,}",
            f"{player.score:.1%}",
            "-" if player.elo is None else f"{round(player.elo):+}",
            "-" if player.elo is None else f"{player.low:+z.0f} to {player.high:+z.0f}",
            "-" if player.los is None else f"{player.los:.1%}",
            *[str(player.group)] * has_groups,
            *[FLAGS.get(player.flag or "", "")] * is_flagged,
        ]
        for player in ratings.players
    ]
    columns = ["Player", "Games", "Score", "Elo", "95%", "LOS"]
    columns += ["Group"] * has_groups + [""] * is_flagged
    say_table(columns, rows, left=(0, len(columns) - 1) if is_flagged else (0,))


def _notes(ratings: Ratings) -> list[str]:
    notes = []
    if (groups := max(player.group for player in ratings.players)) > 1:
        notes.append(f"The {groups} groups never met, so their ratings cannot be compared.")
    if (term := ratings.first_seat) and term.elo is None:
        notes.append("These results do not say who began, or do not bound the first seat's worth.")
    elif term:
        notes.append(
            f"The first seat is worth {term.elo:+z.0f} ({term.low:+z.0f} to {term.high:+z.0f})."
        )
    return notes


def say_ladder(found: ladder.Ladder) -> None:
    titles = found.titles
    named = ", ".join(titles) if len(titles) <= MOST_TITLES else f"{len(titles):,} titles"
    say(f"{named}: a ladder of {_games(found.games)}", "bold")
    rows = [
        [
            n,
            player.name,
            f"{player.games:,}",
            f"{player.rating:.0f}",
            f"{player.low:.0f} to {player.high:.0f}",
            f"{player.history[-1].date:%Y-%m-%d}" if player.history[-1].date else "-",
        ]
        for n, player in enumerate(found.players, 1)
    ]
    columns = ["", "Player", "Games", "Rating", "95%", "Last game"]
    width = len(columns) - (found.undated == found.games)
    say_table(columns[:width], [row[:width] for row in rows], left=(1,))
    say_wrapped(f"{ladder.MODEL}.", "dim")
    if len(titles) > 1:
        say(f"All {len(titles):,} titles count together. --game chooses one.")
    if found.undated:
        say(f"{_games(found.undated)} with no date went by the order in the file.")
    if found.prediction:
        say()
        _say_prediction(found.prediction)


def _say_prediction(prediction: Prediction) -> None:
    def row(name: str, accuracy: Accuracy) -> list[str]:
        called = "-" if accuracy.called is None else f"{accuracy.called:.1%}"
        return [name, f"{accuracy.log_loss:.3f}", f"{accuracy.brier:.3f}", called]

    say_table(
        ["Predicting each next game", "Log loss", "Brier", "Called right"],
        [row("This ladder", prediction.ladder), row(f"Plain Elo, K = {K}", prediction.elo)],
    )
    note = "Lower losses are better. Always saying 50% has a log loss of 0.693."
    if prediction.games < FEW_GAMES:
        note += " With so few games, the difference is mostly luck."
    say_wrapped(note, "dim")


def say_left_out(counts: Mapping[str, int]) -> None:
    if counts:
        say(left_out(counts))


def _games(count: int) -> str:
    return f"{count:,} game{'s' * (count != 1)}"
