import os
import subprocess
from collections import Counter, defaultdict

import pytest

from eventcore import Match, Odds, Refusal, load_game
from eventcore.log.codec import canonical, link
from eventcore.rules import chance
from tests.logs import lines_of, play_randomly, texts

SPINNER = load_game("gardens").odds(None)


def draws_by_source(history):
    draws = defaultdict(list)
    for move in history.moves:
        draws[move.source].append(move.move)
    return draws


def test_the_published_hash_vectors():
    assert link("", b"{}") == "44136fa355b3678a"
    value = canonical({"time": 0, "text": "¿sí?\n", "at": "x", "_type": "note"})
    assert value.decode() == '{"_type":"note","at":"x","text":"¿sí?\\n","time":0}'
    assert link("44136fa355b3678a", value) == "b3197bf88df6150d"


def test_the_published_chance_vectors():
    assert f"{chance.derive('7', 'draw', 'spinner', 0):064x}"[:16] == "98df3dda07aaa98c"
    assert [str(chance.draw(SPINNER, "7", n)) for n in range(4)] == [
        "arrow sun purple",
        "arrow drop",
        "arrow sun blue",
        "arrow footprints yellow",
    ]


def test_a_draw_does_not_depend_on_the_order_of_the_outcomes():
    backwards = Odds("spinner", SPINNER.moves[::-1], SPINNER.weights[::-1])
    assert all(chance.draw(SPINNER, "s", n) == chance.draw(backwards, "s", n) for n in range(100))


def test_draws_follow_the_weights():
    counts = Counter(chance.draw(SPINNER, "s", n) for n in range(16_000))
    for move, weight in zip(SPINNER.moves, SPINNER.weights, strict=True):
        assert counts[move] == pytest.approx(2_000 * weight, rel=0.07)


def test_other_bots_and_budgets_leave_each_source_as_it_was():
    games = []
    for bots in (["random"] * 2, ["greedy", "random"], ["mcts,iterations=3", "greedy"]):
        match = Match.start("gardens", [f"bot:{bot}" for bot in bots], seed="same")
        match.advance()
        games.append(draws_by_source(match.history)["spinner"])
    shortest = min(map(len, games))
    assert shortest > 20
    assert games[0][:shortest] == games[1][:shortest] == games[2][:shortest]


def test_each_seat_has_a_time_deck_of_its_own():
    match = play_randomly(Match.start("ed-and-wolf", ["Ana", "Leo"], seed="1"))
    assert len([name for name in draws_by_source(match.history) if "time" in (name or "")]) == 2


@pytest.mark.parametrize("game", ["gardens", "ed-and-wolf"])
def test_a_seed_gives_the_same_game_in_any_process_and_language(eventcore, tmp_path, game):
    games = []
    for n, language in enumerate(["en", "es"]):
        log, bots = tmp_path / f"{n}.jsonl", ["-p", "bot:greedy", "-p", "bot:mcts,iterations=2"]
        environment = {"PYTHONHASHSEED": str(n + 1), "EVENTCORE_LANG": language, "LC_ALL": "C"}
        command = [*eventcore, "new", game, log, "--seed", "ñ", *bots]
        subprocess.run(command, env=os.environ | environment, check=True, capture_output=True)
        games.append([line | {"time": 0, "hash": "", "id": ""} for line in lines_of(log)])
    assert games[0] == games[1]


def test_with_manual_chance_a_person_types_the_draw():
    match = Match.start("gardens", ["Ana", "Leo"], chance="manual")
    match.play("spin")
    match.advance()
    assert texts(match.history) == ["spin"]
    record = match.play("arrow cloud")
    assert (record.by, record.how, record.source) == ("chance", "typed", "spinner")


def test_a_seeded_draw_cannot_be_typed():
    match = Match.start("gardens", ["Ana", "Leo"])
    match.play("spin")
    with pytest.raises(Refusal, match="not a person's move"):
        match.play("arrow cloud")
