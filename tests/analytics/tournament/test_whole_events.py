"""Seeded evenings, with requests from every front end in any order, some stale and some killed.

EVENINGS=200 plays that many of each format, in place of a few.
"""

import json
import os
from collections import Counter
from contextlib import contextmanager, suppress
from itertools import combinations, count
from pathlib import Path
from random import Random

import msgspec
import pytest

from analytics import Store
from analytics.run.workers import workers
from analytics.stats.summary import stats
from analytics.store.selection import Filter
from analytics.tournament import requests
from cli.terminal.tournament import desk
from cli.web.pages.tournament.forms import request_of
from cli.web.pages.tournament.results import said_of
from eventcore import BadInput
from tests.analytics.tournament.conftest import Typist, files
from tests.analytics.tournament.recount import FIELDS, POINTS, Recount, results_in

FORMATS = {
    "swiss": {"format": "swiss", "rounds": 4},
    "swiss and play-off": {"format": "swiss", "rounds": 2, "playoff": 4, "third_place": True},
    "round robin": {},
    "groups": {"groups": 2, "playoff": 3},
    "knockout": {"format": "knockout", "third_place": True},
}
RESULTS = ["1", "2", "draw"] * 3 + ["no-show:1", "no-show:2", None]
SEEDS = range(int(os.environ.get("EVENINGS", 2)))
STEPS = 30
EVERY_COMMAND = 1 if "EVENINGS" in os.environ else 0.05
"""The share of steps after which the slower commands are asked too."""


class Killed(BaseException):
    pass


class Night:
    """Each front end returns what it says it saved, and what it was shown of those games."""

    def __init__(self, evening, monkeypatch, random):
        self.evening, self.monkeypatch, self.random = evening, monkeypatch, random
        self.new_names = (f"N{n}" for n in count())
        self.server, self.looks, self.piped = evening.page(), [], []
        self.allowed, self.acknowledged = {}, {}

    def step(self):
        random, before, stored = self.random, results_in("logs"), files()
        self.looks = [*self.looks[-3:], self.look()]
        self.allowed, self.acknowledged = {}, {}
        front_ends = [self.page_result] * 5 + [self.page_request] * 3 + [self.edit, self.go_on] * 2
        front_end = random.choice([*front_ends, self.result, self.desk, self.pipe, self.pipe])
        look = random.choice(self.looks) if random.random() < 0.4 else self.looks[-1]
        with self.perhaps_killed():
            (front_end if look[2] else self.go_on)(look)  # A kill may have left no game to see.
        after = results_in("logs")
        for log, result in before.items():
            if after[log] != result:
                assert (result, after[log]) in self.allowed.get(log, ()), front_end
        assert self.acknowledged.items() <= after.items()
        counted = {*Recount("logs").logs()}
        assert counted >= self.acknowledged.keys()
        for log in after.keys() - counted:  # Only a replay, or a known absence, can be made void.
            assert (
                not after[log] or "replay" in log or b'"reason":""' not in stored[Path("logs", log)]
            )
        now = files()
        for path, data in stored.items():
            assert path.name == ".draft" or now[path].startswith(data.rpartition(b"\n")[0])

    def look(self):
        report, results = self.server.folder.report(), results_in("logs")
        games = [game for round in report.pairings for game in round.games]
        return self.server.folder.journal(), report, [(g, results[g.name]) for g in games]

    @contextmanager
    def perhaps_killed(self):
        syncs = iter(range(self.random.randrange(4) if self.random.random() < 0.25 else 999))

        def die(_descriptor):
            if next(syncs, None) is None:
                raise Killed

        try:
            with self.monkeypatch.context() as patch:
                patch.setattr(os, "fsync", die)
                yield
        except Killed:
            self.server = self.evening.page()
            if Path("logs/tournament.journal").read_bytes().endswith(b"\n"):
                with Path("logs/tournament.journal").open("ab") as journal:
                    journal.write(b'{"type":"events","eve')

    def aim(self, games):
        """A game, as it was shown, and a result for it."""
        waiting = [each for each in games if not each[1]]
        game, shown = self.random.choice(
            waiting if waiting and self.random.random() < 0.8 else games
        )
        result = self.random.choice(RESULTS)
        self.allowed.setdefault(game.name, []).append((shown, result))
        return game, result

    def page_result(self, look):
        game, result = self.aim(look[2])
        form = {"do": "take-back"} if not result else {"winner": result}
        if result and result.startswith("no-show"):
            form = {f"absent-{result[-1]}": "yes"}
        with suppress(BadInput):
            self.server.grant(
                requests.Record(game.name, said_of(form, game.players), seen=game.stamp)
            )
            self.acknowledged[game.name] = result

    def page_request(self, look):
        (tournament, report, _games), random = look, self.random
        name, other = random.sample(tournament.terms.names, 2)
        form = random.choice(
            [
                {"do": "pair"},
                {"do": "pair"},
                {"do": "pair-again"},
                {"do": "seat", "seat-1-1": name, "seat-1-2": other},
                {"do": "enter", "name": next(self.new_names)},
                {"do": "rename", "name": name, "to": next(self.new_names)},
                {"do": "withdraw" if len(report.withdrawn) < 2 else "come-back", "name": name},
                {"do": "come-back", "name": next(iter(report.withdrawn), name)},
                {"do": "sit-out", "name": name, "round": str(report.round + random.randrange(2))},
            ]
        )
        form |= {"seen": tournament.stamp} | ({"again": "yes"} if random.random() < 0.3 else {})
        is_stale, before = tournament.stamp != self.looks[-1][0].stamp, files()
        try:
            with workers(1) as pool:
                self.server.run(pool, request_of(form, seats=2), may_pair=False)
            assert not is_stale
        except BadInput:
            assert files() == before

    def command(self, *flags, **how):
        outcome = self.evening.command(*flags, status=None, **how)
        assert outcome.status in (0, 2), outcome.err
        return outcome

    def go_on(self, _look):
        self.command(*["--re-pair"] * (self.random.random() < 0.3))

    def edit(self, look):
        before, random, name = self.evening.keys, self.random, self.random.choice("ABCD")
        self.evening.set(
            **random.choice(
                [
                    {"entrants": [*before["entrants"], next(self.new_names)]},
                    {"withdrawn": [] if before.get("withdrawn") else [name]},
                    {"absent": {name: [look[1].round + 1]}},
                    {"renamed": before.get("renamed", {}) | {name: next(self.new_names)}},
                ]
            )
        )
        if self.command(*["--re-pair"] * (random.random() < 0.3)).status:
            self.evening.keys = before
            self.evening.set()

    def result(self, look):
        """It replaces whatever is there, and so must say what that was."""
        game, result = self.aim(look[2])
        there = results_in("logs")[game.name]
        self.allowed[game.name] = [(there, result)]
        said = self.evening.run("result", game.log, result or "none", status=None)
        if not said.status:
            assert ("Before, it was" in said.out) == bool(there)
            self.acknowledged[game.name] = result

    def desk(self, _look):
        """A result comes from a page while the desk is asking for it."""

        def meanwhile():
            report = self.evening.page().folder.report()
            for game in [g for r in report.pairings for g in r.games if not g.outcome][:1]:
                self.allowed[game.name] = [(None, "1"), (None, "2")]
                self.server.grant(
                    requests.Record(game.name, said_of({"winner": "1"}, game.players))
                )
                self.acknowledged[game.name] = "1"

        with self.monkeypatch.context() as patch:
            patch.setattr(desk, "open_prompt", lambda: Typist([meanwhile, "2", "quit"]))
            self.command("--enter")

    def pipe(self, look):
        """A file of results for a round, which may have been sent before."""
        if not self.piped or self.random.random() < 0.7:
            round = look[1].pairings[-1]
            games = [game for game in round.games if not game.replay]
            shown = {game.name: result for game, result in look[2]}
            results = {g.name: shown[g.name] or self.random.choice(RESULTS[:3]) for g in games}
            self.piped.append((round.number, results))
        number, results = self.random.choice(self.piped[-2:])
        # Lines name their round, and its tables by number. They cannot know of a new pairing.
        now = [log for log in Recount("logs").logs() if log.startswith(f"round-{number:03}")]
        if [log for log in now if "replay" not in log] != [*results]:
            return
        self.allowed |= {log: [(None, result)] for log, result in results.items()}
        lines = [f"round {number}", *results.values(), "quit"]
        if not self.command("--enter", typed="\n".join(lines)).status:
            self.acknowledged |= results


def check_standings(evening, *, in_every_command):
    report = json.loads(evening.run("tournament", "logs", "--status", "--json").out)
    recount = Recount("logs")
    record = recount.record({*report["set_aside"]})
    assert record.keys() <= {row["name"] for row in report["standings"]}
    for row in report["standings"]:
        assert [row[field] for field in FIELDS] == [record[row["name"]][field] for field in FIELDS]
    finished = [log for log in recount.logs() if recount.results[log]]
    if in_every_command and finished:
        with Store("logs", jobs=1) as store:
            [league] = stats(store, Filter()).leagues
            assert msgspec.to_builtins(league.standings) == report["standings"]
            rows = store.rows(f"SELECT {', '.join(report['standings'][0])} FROM standings")
            assert {r["name"]: r for r in rows} == {r["name"]: r for r in report["standings"]}
            assert store.rows("SELECT count(*) AS n FROM results") == [{"n": len(finished)}]
    return report


def pairings(names):
    """Every way to pair them, with a bye for one if they are odd."""
    if len(names) < 2:
        yield [(name,) for name in names]
        return
    first, *others = names
    if len(names) % 2:
        yield from ([(first,), *rest] for rest in pairings(others))
    for rival in others:
        yield from ([(first, rival), *rest] for rest in pairings([n for n in others if n != rival]))


def check_pairings(report, tournament):
    """Nobody is in two places, and nobody meets again in a league unless they had to."""
    seen, rounds = Counter(), report["pairings"][: (tournament.draw or 999) - 1]
    for round in rounds:
        tables = [game["players"] for game in round["games"]]
        listed = [name for table in [*tables, round["byes"]] for name in table]
        assert len(listed) == len({*listed})
        if report["format"] == "swiss":
            tables += zip(round["byes"])  # So a second bye is a rematch.
            is_fresh = (all(not seen[frozenset(t)] for t in each) for each in pairings(listed))
            if (
                any(seen[frozenset(t)] for t in tables)
                and round["number"] not in tournament.by_hand
            ):
                assert not any(is_fresh)
        seen.update(map(frozenset, tables))
    if report["format"] == "round-robin":
        groups = [each["standings"] for each in report["groups"]] or [report["standings"]]
        due = (combinations([row["name"] for row in group], 2) for group in groups)
        assert seen == Counter(frozenset(pair) for pairs in due for pair in pairs)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("seed", SEEDS)
def test_no_result_is_lost_or_replaced_unseen_and_all_commands_agree(
    evening, monkeypatch, format, seed
):
    monkeypatch.setattr(os, "fsync", lambda _descriptor: None)
    random = Random(f"{format} {seed}")
    evening.set(entrants=[*"ABCDEF"[: random.randint(4, 6)]], points=POINTS, **FORMATS[format])
    evening.go_on()
    night = Night(evening, monkeypatch, random)
    for _step in range(STEPS):
        night.step()
        check_standings(evening, in_every_command=random.random() < EVERY_COMMAND)
    while games := json.loads(evening.run("tournament", "logs", "--json").out)["outstanding"]:
        for game in games:
            evening.run("result", game["log"], random.choice(RESULTS[:3]))
    report = check_standings(evening, in_every_command=True)
    assert report["is_finished"]
    check_pairings(report, night.server.folder.journal())
