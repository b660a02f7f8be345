"""The report, in a browser."""

import json
from itertools import combinations, pairwise
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from analytics.report import games, site, views
from tests.analytics.nights import hold, three_nights
from tests.logs import make_log

NASTY = "<img src=x onerror=alert(1)>{x}"
LONG = "W" * 40
CLUB = """date,white,black,result
2020-01-01,Ana,Leo,1-0
2020-02-01,Leo,Ana,0-1
2020-03-01,Ana,Leo,1/2-1/2
2020-04-01,Ana,Eva,1-0
2020-05-01,Eva,Ana,0-1
2020-06-01,Eva,Leo,1-0
2020-07-01,Eva,BYE,1-0
"""


@pytest.fixture
def report(run, visit):
    def report(*arguments, **window):
        run("report", *arguments, "--html", "report.html", "--jobs", 1)
        return visit(Path("report.html"), **window)

    return report


@pytest.fixture
def club(run):
    Path("club.csv").write_text(CLUB)
    return "club.csv"


@pytest.fixture
def swiss(run):
    """Plays on until `results` more tables have a result. The first seat always wins."""

    def swiss(results, withdrawn=()):
        entrants = json.dumps(["Zoe", "Álvaro", "bea", LONG, NASTY])
        Path("plan.toml").write_text(
            'name = "Night"\ngame = "gardens"\nformat = "swiss"\nrounds = 2\n'
            f"entrants = {entrants}\nwithdrawn = {json.dumps(withdrawn)}\n"
        )
        for done in range(results + 1):
            state = json.loads(run("tournament", "plan.toml", "night", "--json").out)
            if done < results:
                run("result", state["outstanding"][0]["log"], "1-0")
        return state

    return swiss


@pytest.fixture
def sweep(run):
    run(
        "simulate",
        "gardens",
        "sweep",
        "--vary",
        "clouds=2,8",
        "--games",
        12,
        "--seed",
        1,
        "--jobs",
        1,
    )
    return "sweep"


def cells(page, rows):
    return [
        [" ".join(text.split()) for text in row.locator("th, td").all_inner_texts()]
        for row in page.locator(rows).all()
    ]


def listed(page, link):
    page.locator(link).first.click()
    page.wait_for_selector("#list tbody tr:visible")
    dates = page.locator("#list tbody tr:visible td:first-child").all_inner_texts()
    page.go_back()
    return dates


def width_of(page):
    return page.evaluate("document.documentElement.scrollWidth")


def test_a_clubs_results_open_with_the_ladder_and_say_what_was_left_out(report, club):
    page = report(club)
    assert page.inner_text(".headline h2") == "Ana tops the ladder"
    assert "could be luck" in page.inner_text(".headline")
    assert "byes: 1" in page.inner_text("#about")
    assert page.locator(".traces svg").count() == 3


@pytest.mark.parametrize("has_scripts", [True, False])
def test_a_figure_leads_to_exactly_its_games(run, club, browser, has_scripts):
    run("report", club, "--html", "report.html")
    with browser.new_context(java_script_enabled=has_scripts, offline=True) as context:
        page = context.new_page()
        page.goto(Path("report.html").absolute().as_uri())
        assert not page.locator("#list").is_visible()
        for link, months in [
            (".standings tbody th a", [5, 4, 3, 2, 1]),
            (".standings tbody td:nth-child(4) a", [5, 4, 2, 1]),
            (".standings tbody td:nth-child(5) a", [3]),
            (".cross a:text('2½/3')", [3, 2, 1]),
            (".answer tr:has-text('Seat 2') a", [5, 2]),
            (".facts a", [6, 5, 4, 3, 2, 1]),
        ]:
            assert listed(page, link) == [f"2020-0{month}-01" for month in months], link


def test_a_filtered_report_says_so(report, club):
    page = report(club, "-p", "Eva", "--since", "2020-05-01")
    assert "with Eva and from 2020-05-01" in page.inner_text("#filtered")
    assert "filtered" in page.inner_text(".status").lower()


def test_a_tournament_looks_final_only_when_it_is(report, swiss):
    swiss(0)
    assert report("night").inner_text(".headline h2") == "No game has finished yet"
    state = swiss(3)
    page = report("night")
    assert page.inner_text(".provisional .status").lower() == "under way: round 2 of 2"
    assert "lead" in page.inner_text(".headline h2")
    points = page.locator(".standings .key").all_inner_texts()
    assert [*map(float, points)] == [row["points"] for row in state["standings"]]
    state = swiss(1)
    page = report("night")
    assert page.inner_text(".headline h2") == f"{state['standings'][0]['name']} is the winner"
    assert page.locator(".provisional, #wall").count() == 0


def test_it_prints_as_a_wall_sheet(report, swiss):
    state = swiss(2)
    page = report("night")
    page.emulate_media(media="print", color_scheme="dark")
    wall = cells(page, ".wall tbody tr")
    assert [name for name, *_rest in wall] == [NASTY, "Álvaro", "bea", LONG, "Zoe"]
    for game in state["outstanding"]:
        first, second = game["players"]
        assert [second, str(game["table"]), "2", first] in wall
    assert [row[3] for row in wall].count("Has a bye") == 1
    assert page.locator("#wall").bounding_box()["y"] < page.locator(".headline").bounding_box()["y"]
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"


def test_withdrawals_and_forfeits_are_told_without_local_paths(run, report, swiss):
    game = swiss(0)["outstanding"][0]
    run("result", game["log"], "forfeit:2", "--reason", f"cannot run {Path.cwd()}/bots/a.py")
    swiss(1)
    swiss(0, withdrawn=["bea"])
    Path("night/broken.jsonl").write_text("{}\n{}\n")
    page = report(Path("night").absolute())
    told = page.inner_text(".incidents")
    assert "Withdrew: bea" in told
    assert f"{game['players'][1]}: 1 forfeit\ncannot run a.py" in told
    assert "broken.jsonl" in page.content()
    assert Path.cwd().name not in page.content()


def test_an_sprt_says_what_it_decided(run, report):
    Path("plan.toml").write_text(
        'game = "gardens"\nrepeats = 200\nentrants = ["bot:random", "bot:greedy"]\n'
        "[sprt]\nelo0 = 0\nelo1 = 150\n"
    )
    duel = json.loads(run("tournament", "plan.toml", "duel", "--json", "--jobs", 1).out)["duel"]
    page = report("duel")
    assert page.inner_text(".headline h2") == "random failed the test against greedy"
    assert f"LLR −{-duel['llr']:.2f} · H0 is accepted" in page.inner_text(".meter")
    assert len(listed(page, "tr:has(.bar) a")) == 2 * next(filter(None, duel["pairs"][::-1]))


def test_a_sweep_opens_with_its_differences_and_a_set_up_keeps_its_colour(run, report, sweep):
    page = report(sweep)
    assert page.locator(".headline").count() == 1
    boxes = run("sql", "SELECT name FROM boxes ORDER BY name", sweep, "--csv").out
    assert boxes.split() == ["name", "clouds=2", "clouds=8"]
    assert "with “clouds=2”, against “clouds=8”" in page.inner_text(".headline")
    assert "clear, paired" in page.inner_text(".differences")
    badges = page.eval_on_selector_all(
        ".badge", "all => all.map(b => b.textContent + getComputedStyle(b).backgroundColor)"
    )
    assert len(badges) > 20
    assert len({*badges}) == len({badge[1:] for badge in badges}) == 2


def test_on_a_phone_it_is_accessible_and_names_stay_text(report, swiss):
    swiss(3)
    make_log("night-too.jsonl", "ed-and-wolf", moves=10_000)
    page = report("night", "night-too.jsonl", "--title", NASTY, width=360)
    page.locator(".wall th a").first.click()
    assert page.inner_text("h1") == page.inner_text(".view:target h2") == NASTY
    assert page.locator("img").count() == 0
    assert width_of(page) <= 360
    for points in page.locator(".standings .key").all():
        box = points.bounding_box()
        assert box["x"] + box["width"] <= 360
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        found = Axe().run(page)
        assert not found.violations_count, found.generate_report()


def test_a_bracket_fits_a_phone_and_each_tie_lies_between_the_two_before_it(run, report):
    scores = {name: -n for n, name in enumerate([NASTY, "Leo", LONG, "Pau", "Iris", "Gil", "Zoe"])}
    scores = {name: 9 + score for name, score in scores.items()}
    hold(run, "cup", scores, format="knockout", third_place=True, results=4)
    page = report("cup", "--lang", "es", width=360)
    columns = [
        [tie.bounding_box() for tie in column.locator(".tie").all()]
        for column in page.locator(".bracket ol").all()
    ]
    assert [*map(len, columns)] == [4, 2, 1]
    assert columns[-1][0]["x"] + columns[-1][0]["width"] <= width_of(page) <= 360
    middles = [[box["y"] + box["height"] / 2 for box in column] for column in columns]
    for before, after in pairwise(middles):
        between = [
            (upper + lower) / 2 for upper, lower in zip(before[::2], before[1::2], strict=True)
        ]
        assert after == pytest.approx(between, abs=1)
    assert page.locator(".bracket .to-come").count() == 2
    assert page.inner_text(".third .tie").split()[0] == "Pau"
    found = Axe().run(page)
    assert not found.violations_count, found.generate_report()


def test_a_season_leads_to_each_night_and_to_its_games(run, report):
    three_nights(run)
    page = report("nights", width=360)
    assert width_of(page) <= 360
    assert len(listed(page, ".season .key a")) == 3
    assert len(listed(page, ".season td:nth-child(4) a")) == 1
    page.click(".season thead a:text('june')")
    page.wait_for_selector(".league[open] .standings")
    assert cells(page, ".league[open] .standings tbody tr")[0][:2] == ["1 Eva", "3"]
    found = Axe().run(page)
    assert not found.violations_count, found.generate_report()


def test_a_large_cross_table_loses_no_column_in_print(run, report):
    names = [f"{'Long name ' * 3}{n}" for n in range(28)]
    rows = [f"{a},{b},1/2-1/2" for a, b in combinations(names, 2)]
    Path("all.csv").write_text("\n".join(["white,black,result", *rows]))
    a4 = 688
    page = report("all.csv", "--lang", "es", width=a4)
    page.emulate_media(media="print")
    assert width_of(page) <= a4
    assert page.eval_on_selector_all(
        ".cross td a", "all => all.filter(a => a.checkVisibility()).length"
    ) == len(names) * (len(names) - 1)


def test_a_site_links_games_to_their_replays_from_both_pages(run, visit):
    sweep = "sweep"
    run("simulate", "gardens", sweep, "--vary", "clouds=2,8", "--games", 2, "--jobs", 1)
    run("report", sweep, "--site", "a #site", "--html", "elsewhere/report.html")
    assert len([*Path("a #site/replays").iterdir()]) == 4
    for path in Path("a #site/index.html"), Path("elsewhere/report.html"):
        links = visit(path).eval_on_selector_all(".replay", "all => all.map(a => a.href)")
        assert {*links} == {each.absolute().as_uri() for each in Path().glob("*/replays/*")}
    assert "--site" in run("report", sweep, status=2).err


def test_a_replay_names_no_local_folder(run):
    make_log("a.jsonl", moves=5)
    run("result", "a.jsonl", "forfeit:2", "--reason", f"cannot run {Path.cwd()}/bots/a.py")
    run("report", "a.jsonl", "--site", "site")
    [replay] = [path.read_text(encoding="utf-8") for path in Path("site/replays").iterdir()]
    assert "cannot run a.py" in replay
    assert Path.cwd().name not in replay


def test_limits_are_told_when_they_bite(run, visit, sweep, monkeypatch):
    monkeypatch.setattr(games, "MOST_GAMES", 10)
    monkeypatch.setattr(site, "MOST_REPLAYS", 4)
    monkeypatch.setattr(views, "MOST_PLAYERS", 1)
    run("report", sweep, "--site", "site")
    page = visit(Path("site/index.html"))
    about = page.inner_text("#about")
    assert "all 24 games, but only the latest 10 are listed" in about
    assert "Only the latest 4 games have a replay" in about
    assert "The first 1 players have a view" in about
    assert sorted(page.locator("#list tr:has(.replay) .badge").all_text_contents()) == [*"AABB"]


def test_in_spanish(report, sweep):
    page = report(sweep, "--lang", "es")
    assert page.get_attribute("html", "lang") == "es"
    text = page.text_content("body")
    for expected in "Clasificación", "¿Cuántas veces gana el invierno?", "Asiento 2", "2 jugadores":
        assert expected in text
    assert "100,0\u00a0%" in text


def test_folded_parts_open_for_printing_and_fold_again(report, swiss):
    swiss(2)
    page = report("night")
    folded = page.locator("details:not([open])")
    before = folded.count()
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert folded.count() == 0 < before
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert folded.count() == before
