from analytics.results.outcomes import Outcome
from analytics.results.standings import standings


def test_points_and_tie_breaks():
    table = standings(
        [
            Outcome(("Ana", "Leo"), "win", (1,)),
            Outcome(("Sam", "Eva"), "win", (1,), is_forfeit=True, quitter=2),
            Outcome(("Ana", "Sam"), "nobody", ()),
            Outcome(("Leo", "Kim"), "draw", ()),
        ]
    )
    assert [(row.name, row.points, row.buchholz, row.sonneborn_berger) for row in table] == [
        ("Ana", 1, 1.5, 1),
        ("Sam", 1, 1, 0.5),
        ("Leo", 0.5, 1.5, 0.25),
        ("Kim", 0.5, 0.5, 0.25),
        ("Eva", 0, 1, 0),
    ]
    assert (table[0].nobody, table[-1].forfeits) == (1, 1)
