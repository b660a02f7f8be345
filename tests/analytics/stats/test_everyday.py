"""Scores, form, head-to-head and `--by`."""

import json
from collections import Counter
from itertools import groupby, permutations
from pathlib import Path
from random import Random

import pytest

CLUB = """date,game,match,player,score,place
2026-01-03,Azul,3,Ana,60,2
2026-01-03,Azul,3,Leo,71,1
2026-01-01,Azul,1,Ana,50,1
2026-01-01,Azul,1,Leo,40,2
2026-01-02,Hearts,2,Ana,12,1
2026-01-02,Hearts,2,Leo,80,2
2026-01-02,Hearts,2,Zoe,101,3
2026-01-04,Hearts,4,Ana,44,2
2026-01-04,Hearts,4,Leo,100,3
2026-01-04,Hearts,4,Zoe,30,1
"""


@pytest.fixture
def stats(run):
    def stats(text, *flags):
        Path("club.csv").write_text(text, encoding="utf-8")
        return json.loads(run("stats", "club.csv", "--json", *flags).out)

    return stats


@pytest.mark.parametrize("flags", [[], ["--pool"]])
def test_the_best_score_is_the_lowest_where_the_lowest_wins(stats, flags):
    fields = "game", "games", "mean", "winning_mean", "best", "best_by", "lowest_wins"
    assert [[each[field] for field in fields] for each in stats(CLUB, *flags)["scores"]] == [
        ["Azul", 2, 55.25, 60.5, 71, ["Leo"], False],
        ["Hearts", 2, pytest.approx(367 / 6), 21, 12, ["Ana"], True],
    ]


def test_a_players_record_goes_by_date(stats):
    ana = stats(CLUB)["players"][0]
    assert (ana["name"], ana["form"], ana["last_played"]) == ("Ana", "WWLL", "2026-01-04")
    assert (ana["streak"], ana["longest_win_streak"]) == ({"of": "losses", "games": 2}, 2)
    assert [(each["mean"], each["best"]) for each in ana["scores"]] == [(55, 60), (28, 12)]
    assert ana["rivals"][0] == {"name": "Leo", "games": 4, "ahead": 3, "level": 0, "behind": 1}


def test_a_players_view_in_the_terminal_and_the_page(run, stats):
    assert [each["name"] for each in stats(CLUB, "--player", "zoe")["players"]] == ["Zoe"]
    said = run("stats", "club.csv", "--player", "Zoe").out
    assert "Zoe: 2 games, won 1 (50.0%)\nForm: L W\nCurrent streak: 1 win." in said
    assert ["Hearts", "2", "65.5", "30"] in [line.split() for line in said.splitlines()]
    assert "D V" in run("stats", "club.csv", "--player", "Zoe", "--lang", "es").out
    run("report", "club.csv", "--html", "club.html")
    assert "Current streak: 2 losses. Most wins in a row: 2." in Path("club.html").read_text(
        "utf-8"
    )


def test_records_agree_with_a_recount(stats):
    random, names = Random(0), ["Ana", "Leo", "Zoe", "Max", "Eva"]
    games = [
        {name: random.randrange(4) for name in random.sample(names, random.randint(2, 4))}
        for _game in range(120)
    ]
    rows = [f"{n},{name},{score}" for n, game in enumerate(games) for name, score in game.items()]
    met = Counter(
        (one, other, (game[one] > game[other]) - (game[one] < game[other]))
        for game in games
        for one, other in permutations(game, 2)
    )
    players = stats("\n".join(["match,player,score", *rows]))["players"]
    assert len(players) == 5
    for player in players:
        name = player["name"]
        letters = "".join(
            "D" if len({*game.values()}) == 1 else "LW"[game[name] == max(game.values())]
            for game in games
            if name in game
        )
        runs = [(letter, len([*run])) for letter, run in groupby(letters)]
        assert (player["form"], player["streak"]["games"]) == (letters[-10:], runs[-1][1])
        assert player["longest_win_streak"] == max(n for letter, n in runs if letter == "W")
        assert {
            each["name"]: [each["ahead"], each["level"], each["behind"]]
            for each in player["rivals"]
        } == {
            rival: [met[name, rival, lead] for lead in (1, 0, -1)]
            for rival in names
            if rival != name
        }


def factions():
    """Ana is 400 points stronger, and likes the Cats, who are 200 weaker than the Birds."""
    games = [("Cats", "Birds", 76, 24)] * 2 + [("Birds", "Cats", 32, 1), ("Cats", "Cats", 20, 2)]
    rows = ["Player 1,Player 2,Player 1 Faction,Player 2 Faction,Winner,Map"]
    for own, other, wins, losses in games:
        for n, winner in enumerate(["Ana"] * wins + ["Leo"] * losses):
            rows.append(f"Ana,Leo,{own},{other.lower() if n == 3 else other},{winner},Lake")
    return "\n".join([*rows, "Zoe,Leo,Moles,Cats,Zoe,Fall", "Leo,Zoe,Cats,Moles,Leo,Fall"])


def test_by_faction_takes_the_players_strength_out(run, stats):
    cats, birds, moles = stats(factions(), "--by", "Faction")["by"]
    assert (cats["subject"], cats["games"], birds["games"]) == ("Cats", 279, 233)
    assert cats["value"] == pytest.approx(176 / 279)
    assert cats["low"] > 0.5 > birds["high"]
    assert (cats["elo"], birds["elo"]) == pytest.approx((-100, 100), abs=10)
    assert cats["elo_low"] < cats["elo"] < cats["elo_high"]
    assert (moles["value"], moles["elo"], moles["flag"]) == (0.5, None, "confounded")
    run("report", "club.csv", "--by", "faction", "--html", "club.html")
    for said in (
        run("stats", "club.csv", "--by", "faction").out,
        Path("club.html").read_text("utf-8"),
    ):
        assert "Results by faction" in said
        assert "always has the same players" in said


def test_by_a_games_column_is_the_first_seats_or_one_players(stats):
    found = stats(factions(), "--by", "map")
    assert found["by_key"] == {"key": "map", "whose": "first-seat"}
    rates = {each["subject"]: (each["games"], each["value"]) for each in found["by"]}
    assert rates == {"Lake": (255, 0.8), "Fall": (2, 1)}
    # Ana always began on the lake.
    assert [each["flag"] for each in found["by"]] == ["confounded", "too-few"]
    own = stats(factions(), "--by", "map", "--player", "leo")["by"]
    assert [each["value"] for each in own] == [0.2, 0.5]


def test_winner_and_loser_do_not_say_who_began(run, stats):
    (lake,) = stats("Winner,Loser,Map\nAna,Leo,Lake\nLeo,Ana,Lake\n", "--by", "map")["by"]
    assert (lake["games"], lake["value"], lake["elo"]) == (2, None, None)
    assert "win rate is that of the player who began" in run("stats", "club.csv", "--by", "map").out


def test_an_unknown_key_gets_those_that_there_are(run, stats):
    stats(factions())
    assert "choose from faction, map" in run("stats", "club.csv", "--by", "colour", status=2).err
    stats(CLUB)
    assert "these games have none" in run("stats", "club.csv", "--by", "colour", status=2).err


def test_a_map_gets_its_average_score_though_nobody_is_known_to_have_begun(run, stats):
    text = "Winner,Loser,Winner score,Loser score,Map\nAna,Leo,9,4,Lake\nLeo,Ana,7,2,Lake\n"
    assert stats(text, "--by", "map")["by"][0]["mean_score"] == 5.5
    said = run("stats", "club.csv", "--by", "map").out
    assert ["Lake", "2", "5.5"] in [line.split() for line in said.splitlines()]
    run("report", "club.csv", "--by", "map", "--html", "club.html")
    assert "<td>5.5</td>" in Path("club.html").read_text("utf-8")


def test_many_titles_get_a_row_each_and_solo_games_break_no_streak(run, stats):
    rows = [
        f"{n},Title {n},{name},{won}" for n in range(8) for name, won in (("Ana", 1), ("Leo", 0))
    ]
    ana = stats("\n".join(["match,game,player,won", *rows, "8,Patience,Ana,0"]))["players"][0]
    assert (ana["games"], ana["streak"]) == (9, {"of": "wins", "games": 8})
    said = run("stats", "club.csv").out
    assert "--pool" in said
    assert said.count("\n") < 45


SOLO = "match,game,player,won\n1,Azul,Ana,1\n1,Azul,Leo,0\n2,Patience,Ana,0\n"


def test_solo_games_are_named_wherever_they_do_not_count(run, stats):
    stats(SOLO)
    for flags in [], ["--player", "Ana"]:
        assert "leave out solo and cooperative games" in run("stats", "club.csv", *flags).out
    assert "solo or cooperative games (1)" in run("ratings", "club.csv").out


def test_the_shares_of_pooled_titles_add_up(stats):
    [answer] = [each for each in stats(SOLO, "--pool")["answers"] if each["name"] == "results"]
    assert [(each["value"], each["n"]) for each in answer["estimates"]] == [(0.5, 2)] * 2


@pytest.mark.parametrize("key", ["year", "Season", "event"])
def test_by_a_column_that_has_a_role(stats, key):
    text = "Year,P1,P2,Winner\n2021,Ana,Leo,Ana\n2022,Ana,Leo,Leo\n"
    found = stats(text, "--columns", "season=Year", "--by", key)["by"]
    assert [(each["subject"], each["value"]) for each in found] == [("2021", 1), ("2022", 0)]


def test_by_round(stats):
    text = "Round,P1,P2,Winner\nFinal,Ana,Leo,Ana\nSemi,Ana,Leo,Leo\n"
    assert [each["subject"] for each in stats(text, "--by", "round")["by"]] == ["Final", "Semi"]
