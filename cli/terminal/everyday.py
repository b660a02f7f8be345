"""Prints scores, form and head-to-head, and results by an extra column."""

from collections.abc import Sequence
from typing import Final

from analytics.report import breakdown, labels, numbers
from analytics.stats.by import Breakdown, Subject
from analytics.stats.everyday import OwnScores, Record
from analytics.stats.summary import League, Stats
from cli.catalogue import _
from cli.terminal.figures import game_name, span, variant_name
from cli.terminal.output import say, say_table, say_wrapped
from eventcore.translation import figure, number

MOST_TITLES: Final = 5
MOST_ROWS: Final = 10
MOST_RIVALRIES: Final = 5
MOST_SUBJECTS: Final = 30
FORM: Final = 5


def say_everyday(found: Stats, *, has_cross_table: bool) -> None:
    """Prints scores and form, and the head-to-heads unless a cross-table has shown them."""
    _say_scores(found)
    _say_form(found)
    rivalries = [pair for pair in found.everyday.rivalries() if pair[1].games > 1]
    if rivalries and not has_cross_table:
        say(_("Head-to-head, for the players who met most often"), "bold")
        rows = [
            [name, rival.name, *map(figure, (rival.ahead, rival.level, rival.behind))]
            for name, rival in rivalries[:MOST_RIVALRIES]
        ]
        say_table([_("Player"), _("Rival"), _("Ahead"), _("Level"), _("Behind")], rows, left=(0, 1))
        say()


def _say_scores(found: Stats) -> None:
    if not (titles := found.everyday.scores):
        return
    rows = [
        [
            _title(found, each),
            figure(each.games),
            figure(each.mean, ".1f"),
            figure(each.winning_mean, ".1f"),
            number(each.best),
            labels.some_of(each.best_by),
        ]
        for each in titles[:MOST_ROWS]
    ]
    say(_("Scores"), "bold")
    say_table(
        ["", _("Games"), _("Average"), _("Winners' average"), _("Best"), _("By")], rows, left=(0, 5)
    )
    if lowest := [_title(found, each) for each in titles[:MOST_ROWS] if each.lowest_wins]:
        say_wrapped(_("The lowest score is best in: {titles}.", titles="; ".join(lowest)), "dim")
    _say_cut(titles, MOST_ROWS)
    say()


def _say_form(found: Stats) -> None:
    players = found.everyday.players
    if not any(player.games > 1 for player in players):
        return
    has_scores = len(found.everyday.scores) == 1
    rows = []
    for player in players[:MOST_ROWS]:
        form, streak = _form(player.form[-FORM:]), labels.streak(player.streak)
        rows.append([player.name, form, streak, figure(player.longest_win_streak)])
        if has_scores:
            own = [cell for each in player.scores for cell in _mean_and_best(each)]
            rows[-1] += own or ["-", "-"]
    columns = [_("Player"), _("Latest"), _("Streak"), _("Most wins in a row")]
    say(_("Form"), "bold")
    say_table(columns + [_("Average"), _("Best")] * has_scores, rows, left=(0, 1, 2))
    key = labels.letters_key(players[:MOST_ROWS])
    say_wrapped(f"{key} {_('--player shows more of one player.')}", "dim")
    _say_cut(players, MOST_ROWS)
    say()


def say_record(found: Stats, player: Record) -> None:
    """Prints one player's results."""
    won = _(
        "won {count} ({share})",
        count=figure(player.wins),
        share=figure(player.wins / player.games, ".1%"),
    )
    say(f"{player.name}: {numbers.games(player.games)}, {won}", "bold")
    say(f"{_('Form')}: {_form(player.form)}")
    say(labels.streaks(player))
    say_wrapped(labels.letters_key([player]), "dim")
    say()
    if player.scores:
        rows = [
            [_title(found, each), figure(each.games), *_mean_and_best(each)]
            for each in player.scores[:MOST_ROWS]
        ]
        say_table([_("Scores"), _("Games"), _("Average"), _("Best")], rows)
        _say_cut(player.scores, MOST_ROWS)
        say()
    if player.rivals:
        rows = [
            [each.name, *map(figure, (each.games, each.ahead, each.level, each.behind))]
            for each in player.rivals[:MOST_ROWS]
        ]
        say_table([_("Against"), _("Games"), _("Ahead"), _("Level"), _("Behind")], rows)
        _say_cut(player.rivals, MOST_ROWS)
        say()


def say_titles(found: Stats) -> None:
    """Prints a summary of the titles, when there are too many to give each its own tables."""
    leagues = sorted(found.set_ups, key=lambda league: -league.variant.games)
    rows = [
        [
            variant_name(league.variant),
            figure(league.variant.games),
            labels.some_of(leaders) if (leaders := _leaders(league)) else "-",
        ]
        for league in leagues[:MOST_ROWS]
    ]
    say(_("{count:,} titles", count=len(leagues)), "bold")
    say_table(["", _("Games"), _("Most points")], rows, left=(0, 2))
    _say_cut(leagues, MOST_ROWS)
    say_wrapped(_("--game shows one title in full, and --pool counts them all together."))
    say()
    if (players := found.everyday.players) and not found.is_filtered:
        rows = [
            [
                each.name,
                *map(figure, (each.games, each.wins)),
                figure(each.wins / each.games, ".1%"),
            ]
            for each in players[:MOST_ROWS]
        ]
        say(_("All titles together"), "bold")
        say_table([_("Player"), _("Games"), _("Wins"), _("Win rate")], rows)
        _say_cut(players, MOST_ROWS)
        say()


def _leaders(league: League) -> list[str]:
    most = max((row.points for row in league.standings), default=0)
    return [row.name for row in league.standings if row.points == most > 0]


def say_breakdown(found: Stats, by: Breakdown) -> None:
    titles = sorted(by.by_variant().items(), key=lambda each: -found.leagues[each[0]].variant.games)
    for variant, subjects in titles[:MOST_TITLES]:
        shown = breakdown.best_first(subjects[:MOST_SUBJECTS])
        title = variant_name(found.leagues[variant].variant)
        say(f"{title}: {breakdown.heading(by)}", "bold")
        has = breakdown.columns(by, shown)
        columns = {"": [each.subject for each in shown]}
        columns[_("Games")] = [figure(each.games) for each in shown]
        if "score" in has:
            columns[_("Average score")] = [figure(each.mean_score, ".1f") for each in shown]
        if "rate" in has:
            columns[_("Win rate")] = [*map(_win_rate, shown)]
        if "elo" in has:
            columns["Elo"] = [*map(_elo, shown)]
        say_table([*columns], zip(*columns.values(), strict=True))
        say_wrapped(" ".join(breakdown.notes(by, shown)), "dim")
        _say_cut(subjects, MOST_SUBJECTS)
        say()
    _say_cut(titles, MOST_TITLES)


def _win_rate(subject: Subject) -> str:
    if subject.value is None or subject.low is None or subject.high is None:
        return "-"
    low, high = (figure(100 * end, ".1f") for end in (subject.low, subject.high))
    return f"{figure(subject.value, '.1%')} ({low}-{high})"


def _elo(subject: Subject) -> str:
    if subject.flag:
        return str(breakdown.NO_ELO[subject.flag])
    return f"{subject.elo:+z.0f} ({span(subject.elo_low, subject.elo_high, '+z.0f')})"


def _title(found: Stats, scores: OwnScores) -> str:
    """The game's title, with its set-up if the title has several."""
    if sum(each.game == scores.game for each in found.everyday.scores) > 1:
        return variant_name(found.leagues[scores.variant].variant)
    return game_name(scores.game)


def _mean_and_best(scores: OwnScores) -> list[str]:
    return [figure(scores.mean, ".1f"), number(scores.best)]


def _form(letters: str) -> str:
    return " ".join(map(labels.letter, letters))


def _say_cut(rows: Sequence[object], most: int) -> None:
    if len(rows) > most:
        said = _(
            "These are the {shown} with the most games, of {count:,}. --json has them all.",
            shown=most,
            count=len(rows),
        )
        say_wrapped(said, "dim")
