"""What is said of wrong settings, which must not hang on how msgspec words its errors."""

from typing import Annotated, Literal

import msgspec
import pytest
from msgspec import Meta

from eventcore import BadInput, Settings
from eventcore.rules.settings.reading import convert


class Plant(Settings, frozen=True):
    cost: Annotated[int, Meta(ge=1, le=9)]
    colour: Literal["red", "green"] = "red"

    def __post_init__(self):
        if self.cost == 7:
            raise ValueError("7 is unlucky - at `home`")


class Box(Settings, frozen=True):
    plants: dict[str, Plant] = {}
    spare: Plant | None = None
    corner: tuple[int, int] = (0, 0)
    names: Annotated[list[str], Meta(max_length=2)] = []
    seed: str | int = 0


@pytest.fixture(params=["as it is", "reworded"])
def any_wording(request, monkeypatch):
    real = msgspec.convert

    def reworded(*arguments, **keywords):
        try:
            return real(*arguments, **keywords)
        except msgspec.ValidationError as error:
            raise msgspec.ValidationError("no") from error.__cause__

    if request.param == "reworded":
        monkeypatch.setattr(msgspec, "convert", reworded)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"plant": {}}, "unknown key 'plant'; did you mean plants?"),
        ({"plants": {"a": {"cost": 1}, "b": {}}}, "plants.b: the key 'cost' is missing"),
        ({"plants": {"a": {"cost": 7}}}, "plants.a: 7 is unlucky - at `home`"),
        ({"plants": []}, "plants: expected a table, got a list"),
        ({"spare": {"cost": 10}}, "spare.cost: expected a whole number >= 1 and <= 9"),
        (
            {"spare": {"cost": 1, "colour": "gren"}},
            "spare.colour: unknown value 'gren'; did you mean green?",
        ),
        ({"corner": [1, "2"]}, "corner, item 2: expected a whole number, got text"),
        ({"corner": [1]}, "corner: expected a list of 2"),
        ({"names": ["a", True]}, "names, item 2: expected text, got true or false"),
        ({"names": ["a", "b", "c"]}, "names: expected a list of length <= 2"),
        ({"seed": 1.5}, "seed: expected text or a whole number, got a decimal number"),
    ],
)
def test_the_key_and_the_reason_are_named(any_wording, values, message):
    with pytest.raises(BadInput) as refused:
        convert(values, Box, "box")
    assert str(refused.value) == f"box: {message}"


def test_a_number_typed_as_text_is_not_blamed_for_being_text():
    with pytest.raises(BadInput, match=r"cost: expected a whole number >= 1 and <= 9$"):
        convert({"cost": "0"}, Plant, "plant", strict=False)
