import pytest

from eventcore.translation import all_of, one_of, speaking


@pytest.mark.parametrize(
    "expected",
    [
        "Begoña e Íñigo", "Ana e Isabel", "Ana e Hilario", "Ana y Hierro", "Ana y Yolanda",
        "Ana u Óscar", "Ana u Horacio", "Ana u 'oeste'", "7 u 8", "Ana o Leo", "Ana y Óscar",
    ],
)  # fmt: skip
def test_spanish_joins_names_by_their_sound(expected):
    first, joiner, last = expected.split()
    with speaking("es"):
        assert (all_of if joiner in "ye" else one_of)([first, last]) == expected


def test_english_does_not():
    assert (all_of(["Ana", "Ian"]), one_of(["Ana", "Oz"])) == ("Ana and Ian", "Ana or Oz")
