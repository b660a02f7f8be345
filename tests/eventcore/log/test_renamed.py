"""Logs whose moves were written with other words."""

from random import Random

import pytest
from msgspec.structs import astuple, replace

from eventcore import Event, Game, Match, Move, Odds, Result, State, decides, evolves
from eventcore.play.verify import first_divergence
from eventcore.testing import check_released_logs
from replays import LogFile, read_log
from replays.debug.fork import fork
from tests.logs import texts


class Draw(Move):
    card: str
    mark: int | None = None


class Skip(Move): ...


class Wait(Move): ...


class Took(Event):
    n: int


class Pile(State):
    turns: int = 0


class Piles(Game[Pile]):
    """Chance and a player take turns to choose among the same moves."""

    name = "piles"
    seat_counts = range(1, 2)
    moves = (Draw("ace"), Draw("ace", 1), Draw("king"), Skip(), Wait())

    def all_moves(self):
        return self.moves

    def empty_table(self):
        return Pile()

    def to_move(self, pile):
        return pile.turns % 2

    def legal(self, pile):
        return () if pile.result else self.moves

    def odds(self, pile):
        return Odds("deck", self.moves, [1] * len(self.moves))

    @decides
    def take(self, pile: Pile, move: Draw | Skip | Wait):
        return [Took(self.moves.index(move)), *[Result("draw")] * (pile.turns == 39)]

    @evolves
    def took(self, pile: Pile, event: Took):
        return replace(pile, turns=pile.turns + 1)


class Unexplained(Piles):
    rules_version = 2
    moves = (Draw("one"), Draw("one", 1), *Piles.moves[2:])


class Renamed(Unexplained):
    def older_text(self, move, rules):
        return str(move).replace("one", "ace")


def play(match, moves):
    for _move in range(moves):
        match.step() or match.play(Random(len(match.history.moves)).choice(match.legal))
    return match


@pytest.fixture
def release(install, monkeypatch):
    def release(game):
        monkeypatch.setitem(globals(), "Today", type("Today", (game,), {}))
        install("games", piles=f"{__name__}:Today")

    return release


@pytest.fixture
def written(release, tmp_path):
    def written():
        release(Piles)
        match = play(Match.start("piles", ["Ana"], seed=1, undo="free"), 30)
        return LogFile.create(tmp_path / "a.jsonl", match).path

    return written


def test_a_text_leaves_out_the_last_fields_that_are_none():
    assert [*map(str, Piles.moves)] == ["draw ace", "draw ace 1", "draw king", "skip", "wait"]
    assert str(Draw(None, 1)) == "draw None 1"


def test_a_renamed_card_verifies_forks_and_plays_on_with_the_same_draws(written, release):
    old = texts(play(Match(read_log(path := written())), 10).history)
    release(Renamed)
    check_released_logs(path.parent)
    match = Match(read_log(path))
    assert first_divergence(fork(match.history, 20)) is None
    match.undo(to=4)
    assert texts(play(match, 36).history) == [text.replace("ace", "one") for text in old]
    copy = LogFile.create(path.with_name("b.jsonl"), match).path
    assert first_divergence(read_log(copy)) is None


def test_the_check_of_released_logs_names_the_remedy(written, release):
    path = written()
    release(Unexplained)
    with pytest.raises(AssertionError, match=r"no move 'draw ace.*`older_text"):
        check_released_logs(path.parent)


@pytest.mark.parametrize("has_tags", [True, False])
def test_what_version_1_wrote_with_none(written, release, monkeypatch, has_tags):
    def text(move):
        is_tagged = has_tags or not isinstance(move, Draw)
        return " ".join(
            map(str, [move.__struct_config__.tag if is_tagged else None, *astuple(move)])
        )

    with monkeypatch.context() as patch:
        patch.setattr("eventcore.log.header.VERSION", "1.0.0")
        patch.setattr("eventcore.rules.values._text_of", text)
        patch.setattr("eventcore.log.renamed.left_out", lambda _move: "")
        path = written()
    assert b' ace None"' in path.read_bytes()
    release(Piles)
    history = read_log(path)
    assert {*texts(history)} == {*map(str, Piles.moves)}
    assert first_divergence(history) is None
