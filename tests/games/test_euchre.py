from eventcore import SPECTATOR, Result, Settings
from eventcore.testing import check_game, given
from tests.games.euchre import Euchre, Options, Played, Scored, TrickWon

GAME = Euchre(4, Options(goal=3), Settings())
HANDS = ("JH JD AH KH QH", "9H 9D 10D QD KD", "9C 10C JC QC KC", "9S 10S JS QS KS")
ROUNDS = zip(*(hand.split() for hand in HANDS), strict=True)
DEAL = [*(f"deal {card}" for cards in ROUNDS for card in cards), "deal 10H"]


def plays(cards: str) -> list[str]:
    return [f"play {card}" for card in cards.split()]


def test_what_the_engine_expects_of_every_game() -> None:
    check_game(GAME, seeds=range(1))


def test_the_left_bower_is_a_trump() -> None:
    position = given(GAME, *DEAL, "order", "discard 9S", "play JD")
    position.when("play KD").then_refused("follow-suit")
    position.after(*plays("9H 9C")).when("play 10H").then(Played(4, "10H"), TrickWon(1))


def test_only_the_dealer_sees_the_discard() -> None:
    position = given(GAME, *DEAL, "order", "discard 9S")
    assert position.side(4).hands[3] == ("10S", "JS", "QS", "KS", "10H")
    assert position.side(2).hands[3] == position.side(SPECTATOR).hands[3] == (None,) * 5


def test_the_dealer_must_name_trumps() -> None:
    given(GAME, *DEAL, *["pass"] * 7).when("pass").then_refused("stuck")


def test_a_lone_march_wins_for_both_partners() -> None:
    tricks = plays("JH 9H 10H  JD 9D 10S  AH 10D JS  KH QD QS  QH KD")
    given(GAME, *DEAL, "order alone", "discard 9S", *tricks).when("play KS").then(
        Played(4, "KS"), TrickWon(1), Scored(1, 4, False), Result("win", (1, 3), (4, 0, 4, 0))
    )
