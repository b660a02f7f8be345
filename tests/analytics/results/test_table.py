from typing import get_args

import pytest

from analytics.results.scoring import Points, Scoring, Tiebreak
from analytics.results.standings import Standing
from analytics.results.table import COLUMNS, StandingsTable, column_of
from eventcore.translation import speaking

CLEAR = [Standing("Ana", 1, 2), Standing("Leo", 2, 1, byes=1)]


def fields(rows, scoring, **more):
    return [column.field for column in StandingsTable.of(rows, scoring, **more).columns]


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_figure_has_a_column_and_every_tie_break_one_name(language):
    assert {*COLUMNS} == {*Standing.__struct_fields__} - {"name", "rank"}
    with speaking(language):
        for column in map(column_of, get_args(Tiebreak)):
            assert str(column.name).lower() == str(column.heading).lower()
        labels = [str(each) for c in COLUMNS.values() for each in (c.heading, c.short) if each]
    assert len({*labels}) == len(labels)


def test_the_record_comes_first_without_its_columns_of_zeros():
    found = fields(CLEAR, Scoring(tiebreaks=("score", "wins", "buchholz")))
    assert found == ["points", "games", "wins", "byes", "score", "buchholz"]


def test_tie_breaks_that_say_nothing_are_hidden_but_still_stated():
    scoring = Scoring(tiebreaks=("buchholz", "score"))
    level = [Standing("Ana", 1, 2, buchholz=1000), Standing("Leo", 2, 2)]
    assert fields(level, scoring, is_event=False)[3:] == ["buchholz", "score"]
    assert fields(level[:1], scoring)[3:] == ["score"]
    table = StandingsTable.of(CLEAR, scoring, is_event=False)
    assert (table.columns[-1].field, table.meanings) == ("byes", [])
    assert table.rules[-1] == "Ties go by Buchholz, then total score."


@pytest.mark.parametrize(
    ("points", "said"),
    [
        (
            Points(win=1),
            "A win is 1 point, a draw is shared, and a game that nobody won gives none.",
        ),
        (Points(win=3, draw=1), "A win gives 3, a draw 1 and a loss 0."),
        (Points(win=2), "A win gives 2 and a loss 0, and a draw is shared."),
        (Points(loss=0.25), "A win gives 1 and a loss 0.25, and a draw is shared."),
        (
            Points(places=(10, 0), bye=0),
            "Places give 10, 0 points, shared in a tie. A bye gives 0.",
        ),
    ],
)
def test_the_points_are_stated(points, said):
    *on_points, on_ties = StandingsTable.of(CLEAR, Scoring(points, ())).rules
    assert (" ".join(on_points), on_ties) == (said, "Players with the same points share a rank.")


def test_a_swiss_names_the_edition_if_a_tie_break_depends_on_it():
    by_fide = StandingsTable.of(CLEAR, Scoring(is_swiss=True, tiebreak_rules=2023))
    assert by_fide.rules[-1] == "Unplayed rounds count by FIDE's rules of 2023."
    assert by_fide.meanings[0].startswith("Buchholz adds up")
    by_wins = StandingsTable.of(CLEAR, Scoring(tiebreaks=("wins",), is_swiss=True))
    assert by_wins.rules[-1] == "Ties go by wins."


def test_figures_and_abbreviations_are_in_the_readers_language():
    row, share = Standing("Ana", points=10, score_share=0.625), COLUMNS["score_share"]
    assert (COLUMNS["points"].text(row), share.text(row)) == ("10", "62.5%")
    assert share.abbreviation == "SS is score share."
    with speaking("es"):
        assert "3; 1,5; 0" in StandingsTable.of([], Scoring(Points(places=(3, 1.5, 0)))).rules[0]
