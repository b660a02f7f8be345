from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from analytics.results.outcomes import Outcome
from analytics.results.plays import Unplayed
from analytics.results.scoring import Points, Scoring, Tiebreak
from analytics.results.standings import cross_table, standings
from tests.analytics.results.events import event, finish

SWISS = Scoring(is_swiss=True, tiebreak_rules=2023)
BY_PLACE = Scoring(Points(places=(3, 2, 1, 0)))
ENCOUNTER = Scoring(tiebreaks=("direct-encounter",))


def column(field, outcomes, unplayed=(), scoring=SWISS):
    return {row.name: getattr(row, field) for row in standings(outcomes, unplayed, (), scoring)}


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


def test_a_bye_counts_as_a_game_against_an_equal_but_only_in_a_swiss():
    games = event("B>A C>D E:bye", "C>B A>E D:bye", "E>C D>B A:bye")
    assert [*column("buchholz", *games).items()][:3] == [("E", 6), ("A", 5), ("C", 5)]
    assert [*column("buchholz", *games, Scoring()).items()][:2] == [("C", 5), ("E", 4)]


# The Swiss of FIDE's tie-break exercises of March 2024, with a to p for its players 1 to 16.
EXERCISE = event(
    "a>i b>j c=k d>l m>e n>f g>o h=p",
    "a=m b>g c>f d:half o>e h>n j>i p>k l:bye",
    "a=b c>h d>m e>k f:bye p>g i:half o>j l+n",
    "a>o b>p c=d e=g f>j h>m k+i l:out n:out",
    "a=d b=c e>j f>h k>g i:bye l:out n>m p>o",
)


@pytest.mark.parametrize(
    ("field", "names", "answers"),
    [
        ("buchholz", "abcdehkp", [12.5, 13, 15.5, 15, 8.5, 13.5, 13.5, 12.5]),
        ("buchholz_cut_1", "acdeghi", [11, 13, 11.5, 7.5, 12.5, 12, 7.5]),
        ("buchholz_cut_1", "klmnop", [12, 9.5, 12, 9, 11, 11]),
        ("sonneborn_berger", "abcdef", [8, 9.5, 10.5, 9.75, 4.25, 6.5]),
        ("sonneborn_berger", "hklnop", [5.25, 5.75, 4, 4.5, 3.5, 7.25]),
    ],
)
def test_fides_exercises(field, names, answers):
    found = column(field, *EXERCISE)
    assert [found[name] for name in names] == answers


@pytest.mark.parametrize("edition", [2023, 2026])
@pytest.mark.parametrize("is_swiss", [True, False])
def test_forfeits_from_a_results_file_count_as_no_shows_do(edition, is_swiss):
    outcomes, unplayed = EXERCISE
    outcomes = [*outcomes, *event("", "", "", "", "", "a-b d+c")[0]]
    forfeits = [
        Unplayed(name, each.round, *worth, opponent=each.players[2 - seat])
        for each in outcomes
        if each.is_unplayed
        for seat, name in enumerate(each.players, 1)
        for worth in [(1, "won by forfeit") if seat in each.winners else (0, "lost by forfeit")]
    ]
    played = [each for each in outcomes if not each.is_unplayed]
    scoring = Scoring(Points(), get_args(Tiebreak)[::-1], is_swiss, edition)
    fields = ["points", "forfeits", "buchholz", "buchholz_cut_1", "sonneborn_berger"]
    for field in [*fields, "opponents_win_rate", "score_share"]:
        from_file = column(field, played, unplayed + forfeits, scoring)
        assert from_file == column(field, outcomes, unplayed, scoring)


# The figures of the next two tests are also those of the checker in scripts/check_tiebreaks.py.
@pytest.mark.parametrize(
    ("edition", "buchholz", "cut", "berger"), [(2023, 7.5, 6, 7.5), (2026, 4, 3, 4)]
)
def test_since_2026_a_dummy_is_no_better_than_the_opponent_or_than_all_draws(
    edition, buchholz, cut, berger
):
    games = event("a:bye b=c", "a+b c:bye", "a>c b:out")
    scoring = Scoring(is_swiss=True, tiebreak_rules=edition)
    row = standings(*games, scoring=scoring)[0]
    assert (row.buchholz, row.buchholz_cut_1, row.sonneborn_berger) == (buchholz, cut, berger)


def test_sonneborn_berger_and_the_direct_encounter_go_by_the_events_own_points():
    games = event("a>b c=d", "a=c b>d", "d>a b=c")
    football = Scoring(Points(win=3, draw=1), ("direct-encounter",))
    assert column("points", *games, football) == {"a": 4, "b": 4, "d": 4, "c": 3}
    assert column("sonneborn_berger", *games, football) == {"a": 15, "b": 15, "d": 15, "c": 12}


def test_who_has_left_draws_for_their_opponents_whether_or_not_a_file_says_so():
    said = event("a>b c>d", "a>c d:bye b:out", "a>d c:bye b:out")
    unsaid = event("a>b c>d", "a>c d:bye", "a>d c:bye")
    assert column("buchholz", *said)["a"] == 1 + 2 + 1
    assert column("buchholz", *unsaid) == column("buchholz", *said)


def test_a_round_under_way_counts_only_what_is_known():
    before = "a>b c>d", "a>c d:bye b:out"
    assert column("buchholz", *event(*before))["a"] == 0.5 + 1
    assert column("buchholz", *event(*before, "d:out")) == column("buchholz", *event(*before))
    # Now b is back, and still playing a.
    assert column("buchholz", *event(*before, "c>d"))["a"] == 0 + 2


def test_a_forfeit_in_a_round_robin_is_a_game_and_two_no_shows_are_no_draw():
    games = event("a+b c>d", "a-c b>d")
    assert column("buchholz", *games, Scoring()) == {"a": 2, "b": 1, "c": 1, "d": 2}
    assert column("sonneborn_berger", *games, Scoring()) == {"a": 1, "b": 0, "c": 0, "d": 0}
    assert column("buchholz_cut_1", *games, Scoring()) == {"a": 1, "b": 1, "c": 1, "d": 1}


def test_a_smaller_table_and_a_bye_count_as_a_full_table():
    games = [finish("abcd", round=1), finish("efg", round=1)], [Unplayed("h", 1, 3, "bye")]
    scoring = replace(SWISS, points=BY_PLACE.points)
    buchholz = column("buchholz", *games, scoring)
    assert [buchholz[name] for name in "aegh"] == [2 + 1, 3 * 3 / 2, 3 * 5 / 2, 3 * 3]
    assert column("sonneborn_berger", *games, scoring)["h"] == 9
    assert {*column("buchholz_cut_1", *games, scoring).values()} == {0}


@pytest.mark.parametrize("edition", [2023, 2026])
def test_a_round_of_two_games_scales_the_tie_breaks_and_a_split_one_changes_nothing(edition):
    outcomes, unplayed = EXERCISE
    scoring = Scoring(Points(), ("opponents-win-rate", "score-share"), True, edition)
    twice = [replace(each, count=2) for each in outcomes]
    free = [replace(each, points=2 * each.points, games=2) for each in unplayed]
    halves = [replace(each, split=2) for each in outcomes] * 2
    scales = dict.fromkeys(["buchholz", "buchholz_cut_1", "sonneborn_berger"], 4)
    for field, scale in (scales | {"opponents_win_rate": 1, "score_share": 1}).items():
        once = column(field, *EXERCISE, scoring)
        assert column(field, twice, free, scoring) == {name: scale * once[name] for name in once}
        assert column(field, halves, unplayed, scoring) == once


@pytest.mark.parametrize(
    ("tiebreaks", "ranks"),
    [
        (("direct-encounter", "buchholz"), (2, 3)),
        (("buchholz", "direct-encounter"), (3, 2)),
        (("wins",), (2, 2)),
        ((), (2, 2)),
    ],
)
def test_the_organisers_order_decides(tiebreaks, ranks):
    found = column("rank", *event("a>b c>d", "b>c", "c>d"), Scoring(tiebreaks=tiebreaks))
    assert (found["a"], found["b"]) == ranks


def test_a_direct_encounter_is_applied_again_to_those_still_tied():
    # Among the four, a and b have 2 and c and d have 1. Games against x level them.
    games = event("a>b a>c d>a b>c b>d c>d", "c>x d>x")
    assert column("rank", *games, ENCOUNTER) == {"a": 1, "b": 2, "c": 3, "d": 4, "x": 5}
    assert [*column("direct_encounter", *games, ENCOUNTER).values()] == [3, 2, 1, 0, 0]


def test_among_players_who_have_not_all_met_only_a_certain_lead_counts():
    certain = event("a>b a>c", "b:bye c:bye", "b:bye c:bye")
    assert column("rank", *certain, ENCOUNTER) == {"a": 1, "b": 2, "c": 2}
    assert column("rank", *event("a>b c:bye", "b:bye"), ENCOUNTER) == {"a": 1, "b": 1, "c": 1}


def test_a_forfeit_is_no_encounter_in_a_swiss():
    games = event("a+b", "b:bye a:out")
    assert column("rank", *games, ENCOUNTER) == {"a": 1, "b": 2}
    assert column("rank", *games, replace(ENCOUNTER, is_swiss=True)) == {"a": 1, "b": 1}


@pytest.mark.parametrize(
    ("outcome", "points"),
    [
        (finish("abcd", 2, 4, 1, 3), [2, 0, 3, 1]),
        (finish("abcd", 1, 2, 2, 4), [3, 1.5, 1.5, 0]),
        (finish("abcd", 1, 1, 3, 3), [2.5, 2.5, 0.5, 0.5]),
        (finish("abc"), [3, 2, 1]),
        (finish("ab"), [3, 2]),
        (finish("a"), [3]),
        (finish("abcdef", 1, 2, 3, 3, 3, 3), [3, 2, 0.25, 0.25, 0.25, 0.25]),
        (finish("abcd", split=4), [0.75, 0.5, 0.25, 0]),
        (Outcome(tuple("abcd"), "win", (2,)), [1, 3, 1, 1]),
        (Outcome(tuple("abcd"), "draw", ()), [1.5] * 4),
        (Outcome(tuple("abcd"), "nobody", ()), [0] * 4),
        (Outcome(tuple("abcd"), "win", (1,), is_forfeit=True, quitter=2), [3, 0, 1.5, 1.5]),
        (Outcome(tuple("abcd"), "win", (1, 2), is_forfeit=True), [2.5, 2.5, 0, 0]),
    ],
)
def test_points_by_place(outcome, points):
    found = column("points", [outcome], (), BY_PLACE)
    assert [found[name] for name in outcome.players] == points


def test_a_bye_is_worth_first_place_and_a_no_show_less_than_last():
    scoring = Scoring(Points(places=(5, 3, 2, 1)))
    assert (scoring.points.for_bye, Points().for_bye) == (5, 1)
    assert column("points", *event("a>b c+d"), scoring) == {"a": 5, "b": 3, "c": 5, "d": 0}


@pytest.mark.parametrize(("winning", "losing"), [((9, 5), (5, 7)), ((1, 5), (5, 3))])
def test_the_better_total_score_breaks_a_tie_whichever_way_the_game_counts(winning, losing):
    games = [finish("ba", scores=winning), finish("ba", 2, 1, scores=losing)]
    table = standings(games, scoring=Scoring(tiebreaks=("score",)))
    assert [(row.name, row.rank) for row in table] == [("b", 1), ("a", 2)]
    assert table[0].score == winning[0] + losing[0]


def test_rounding_breaks_no_tie():
    games = [finish("ax", scores=(0.1, None)), finish("xa", scores=(None, 0.2))]
    games += [finish("by", scores=(0.3, None)), finish("yb", scores=(None, 0))]
    ranks = column("rank", games, (), Scoring(tiebreaks=("score",)))
    assert ranks["a"] == ranks["b"]
    tenths = Scoring(Points(places=(0.3, 0.2, 0.1)), tiebreaks=())
    ranks = column("rank", [finish("abx"), finish("yzb")], (), tenths)
    assert ranks["a"] == ranks["b"]


def test_guests_and_partners_are_nobodys_rivals():
    games = [finish(["a", "", "b", ""]), finish("abcd", 1, 1, 3, 3, teams=(1, 1, 2, 2), count=2)]
    assert [row.name for row in standings(games, [Unplayed("", 1, 1, "bye")], [""])] == [*"abcd"]
    table = cross_table(games)
    assert table["a"] == {"b": (1, 1), "c": (2, 2), "d": (2, 2)}
    assert table["c"] == {"a": (0, 2), "b": (0, 2)}
    assert cross_table([finish("abc")])["b"] == {"a": (0, 1), "c": (1, 1)}


def test_games_counted_together_give_what_a_count_of_each_gives():
    random = Random(1)
    games = []
    for _ in range(300):
        names = random.choices(["", *"abcde"], k=random.randint(1, 4))
        games.append(finish(names, *random.sample(range(1, len(names) + 1), len(names))))
    points = {
        name: sum(each.players[each.winners[0] - 1] == name for each in games) for name in "abcde"
    }
    buchholz, berger = dict.fromkeys(points, 0), dict.fromkeys(points, 0)
    for each in games:
        for pair in each.rivals():
            for seat, other in (pair, pair[::-1]):
                name, strength = each.players[seat - 1], points[each.players[other - 1]]
                buchholz[name] += strength
                berger[name] += strength * each.score(seat, other)
    for field, due in {"points": points, "buchholz": buchholz, "sonneborn_berger": berger}.items():
        assert column(field, games, (), Scoring()) == due


def test_the_record_counts_every_game_and_bye():
    outcomes, unplayed = event("a>b", "b>a", "a=b", "b+a", "a-b", "a:bye", "a:out", "a:bye")
    twice = [replace(each, count=2) for each in outcomes]
    others = [replace(each, players=(*each.players, "c")) for each in outcomes]
    a = next(row for row in standings(twice + others, unplayed) if row.name == "a")
    assert (a.games, a.wins, a.draws, a.losses, a.nobody) == (15, 3, 3, 6, 3)
    assert (a.forfeits, a.byes, a.tiebreak("wins")) == (6, 2, 3)


def test_total_score_counts_repeated_and_split_games():
    games = [finish("ab", scores=(3, 0.5), count=4), finish("ab", scores=(5, 1), count=3, split=2)]
    assert column("score", games) == {"a": 12 + 7.5, "b": 2 + 1.5}


def test_the_lowest_score_is_better_only_if_most_games_that_can_tell_say_so():
    low, high = finish("xy", scores=(1, 2)), finish("xy", scores=(2, 1))
    mute = [finish("xy", scores=(1, 1)), Outcome(("x", "y"), "nobody", (), scores=(2, 1))]
    level = [Outcome(("a", "b"), "draw", (), scores=(1, 9))]
    for games, rank in [([low, high], 3), ([low, low, high, *mute], 2)]:
        assert column("rank", games + level, (), Scoring(tiebreaks=("score",)))["a"] == rank


def test_a_lead_in_a_direct_encounter_must_be_beyond_every_other_players_reach():
    def ranks(games):
        outcomes, _ = event(games)
        due = column("points", outcomes, (), ENCOUNTER)
        levelled = [Unplayed(name, 2, 9 - points, "bye") for name, points in due.items()]
        found = column("rank", outcomes, levelled, ENCOUNTER)
        return [found[name] for name in sorted(found)]

    assert ranks("a>b a>c a>d b>c b>d") == [1, 2, 3, 3]
    assert ranks("a>b a>c b=c b>d") == [1, 1, 1, 1]
    assert ranks("a>b a=c") == [1, 1, 1]


def test_a_no_show_at_a_larger_table_meets_a_dummy_for_each_opponent():
    no_show = Outcome(tuple("abc"), "win", (1, 2), is_forfeit=True, is_unplayed=True, round=2)
    games = [finish("abc", round=1), no_show]
    assert column("buchholz", games, (), Scoring(is_swiss=True))["a"] == (1 + 0) + (1 + 0)


def test_a_swiss_of_byes_alone_or_of_no_points_has_standings():
    games = event("a:bye b:out", "a:bye b:out")
    assert column("buchholz", *games, Scoring(is_swiss=True)) == {"a": 2, "b": 0}
    nothing = Scoring(Points(win=0), get_args(Tiebreak), is_swiss=True)
    assert column("sonneborn_berger", *games, nothing) == {"a": 0, "b": 0}
