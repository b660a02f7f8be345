from collections import Counter
from datetime import datetime

import pytest

from eventcore.errors import BadInput


def player(number, name, points, *rounds):
    return (
        f"001 {number:4}      {name:66}{points:4.1f}     "
        + "".join(f"{r:>10}" for r in rounds)
        + "\n"
    )


OPEN = (
    "012 Spring open\n042 2024/02/01\n"
    + f"{'132':91}24/02/01  24/02/08\n"
    + player(1, "Ana", 2.5, "2 w 1", "3 b =", "0000 - F", "2 b Z")
    + player(2, "Leo", 1.5, "1 b 0", "0000 - h", "3 w +", "1 w Z")
    + player(3, "Eva", 1.5, "U", "1 w =", "2 b -", "-")
)


@pytest.mark.parametrize(
    "saved", [OPEN, OPEN.replace("\n", "\r"), OPEN + "013 Rooks       1    2\n"]
)
def test_games_and_points_are_the_files_own(reading, saved):
    found = reading(saved, name="a.trf")
    assert found.games == [("Ana Leo", "win", (1,)), ("Eva Ana", "draw", ())]
    assert [(p.round, p.date.day, p.event) for p in found.plays] == [
        (1, 1, "Spring open"),
        (2, 8, "Spring open"),
    ]
    assert Counter(found.reasons) == {"bye": 1, "absent": 3, "no-show": 1, "unfinished": 1}
    assert found.due == [
        ("Eva", 1, "bye"),
        ("Leo", 0.5, "absent"),
        ("Ana", 1, "absent"),
        ("Leo", 1, "won by forfeit"),
        ("Eva", 0, "lost by forfeit"),
        ("Eva", 0, "absent"),
    ]
    assert not found.warned


@pytest.mark.parametrize("system", ["XXS PAB=.5", "BBU 0.5", "162  W 1.0    P 0.5"])
def test_a_bye_is_worth_what_the_file_says(reading, system):
    found = reading(f"{system}\n" + player(1, "Ana", 0.5, "0000 - U"), name="a.trf")
    assert (found.due, found.warned) == ([("Ana", 0.5, "bye")], "")


def test_what_cannot_be_kept_is_warned_of(reading):
    saved = (
        "042 Feb 1, 2024\nXXS W=3 D=1\n"
        + player(1, "Ana", 3, "2 w 1")
        + player(2, "Ana", 1, "1 b 0")
    )
    found = reading(saved, name="a.trf")
    assert (found.plays[0].names, found.plays[0].date) == (("Ana", "Ana (2)"), datetime(2024, 2, 1))
    for words in ("3/1/0", "namesakes", "Ana (2) on line 4"):
        assert words in found.warned


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2 w 1", "9 w 1", "line 4: .* number 9"),
        ("1 b 0", "3 b 0", "line 4: .* line 5 does not say so"),
        ("1 b 0", "1 b 1", "another result"),
        ("2 w 1", "2 w ?", "line 4: round 1"),
        ("Leo ", "Leo", "line 5: "),
        ("001    3", "001    2", "line 6: two players"),
        ("001", "002", "no line begins with 001"),
    ],
)
def test_a_broken_file_says_where(reading, old, new, message):
    with pytest.raises(BadInput, match=message):
        reading(OPEN.replace(old, new), name="a.trf")
