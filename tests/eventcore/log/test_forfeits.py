import pytest

from eventcore import Forfeit
from eventcore.log import forfeits
from eventcore.log.forfeits import read_reason
from eventcore.translation import speaking

STORED = {
    "it could not be started: Exec format error": forfeits.NotStarted("Exec format error"),
    "it gave no answer in 0.5 s": forfeits.TooSlow(0.5),
    "it gave no answer in 2 s, after 10 s to start": forfeits.TooSlow(2, 10),
    "it flooded its output: more than 1 MiB for one move": forfeits.TooMuchOutput(),
    "it flooded its output: more than one line for one move": forfeits.TooManyLines(),
    "it closed its output": forfeits.ClosedOutput(),
    "it crashed with signal 9": forfeits.Exited(-9),
    "it crashed with exit status 3": forfeits.Exited(3),
    "it exited without answering": forfeits.Exited(0),
    """its answer was not {"move": "..."} but '{x}'""": forfeits.BadAnswer("'{x}'"),
    "it chose the illegal move 'fly'": forfeits.IllegalMove("'fly'"),
    "it crashed: KeyError: a\nb": forfeits.Raised("KeyError: a\nb"),
    "absent": forfeits.Away(has_withdrawn=False),
    "withdrew": forfeits.Away(has_withdrawn=True),
}


@pytest.mark.parametrize(("text", "reason"), STORED.items())
def test_a_reason_is_stored_in_english_and_read_back_for_any_language(text, reason):
    with speaking("es"):
        assert str(Forfeit(reason)) == text
        assert read_reason(text) == reason
        assert str(reason) != text


def test_every_kind_of_reason_is_read_back():
    assert {*map(type, STORED.values())} == {*forfeits.Reason.__subclasses__()}


@pytest.mark.parametrize("text", ["absent {again}", "it gave no answer in many s", ""])
def test_other_words_stay_as_they_are(text):
    assert read_reason(text) == text
