"""Results of one letter or digit. `D` is a draw or a derrota, so the whole column decides."""

from collections.abc import Iterable
from typing import Final

from analytics.results.readers.words import folded, quoted
from eventcore.errors import BadInput

_ALPHABETS: Final[tuple[tuple[str, ...], ...]] = (
    ("w", "d", "l"),
    ("w", "t", "l"),
    ("w", "d", "b"),
    ("h", "d", "a"),
    ("1", "x", "2"),
    ("1", "0.5", "0"),
    ("1", "0", "-1"),
    ("g", "e", "p"),
    ("v", "e", "d"),
    ("l", "e", "v"),
)
"""What stands for a win of the first player, a draw, and a loss."""
_SPELLINGS: Final = {
    **dict.fromkeys(("½", "1\u20442", "1/2", ".5", "0,5", "0.50"), "0.5"),
    **{f"{n}{zero}": n for n in "012" for zero in (".0", ",0")},
}


def code(cell: str) -> str:
    return _SPELLINGS.get(folded(cell), folded(cell))


def read_codes(cells: Iterable[str]) -> dict[str, float]:
    """The points that each code in this column stands for."""
    used = {code(cell) for cell in cells} & {letter for each in _ALPHABETS for letter in each}
    readings = [
        {letter: 1 - letters.index(letter) / 2 for letter in letters if letter in used}
        for letters in _ALPHABETS
        # With no -1 in sight, 0 is a loss.
        if used <= set(letters) and ("-1" in used or "-1" not in letters)
    ]
    if not readings or any(reading != readings[0] for reading in readings):
        raise BadInput(
            f"the results {', '.join(map(quoted, sorted(used)))} do not make plain who won; "
            "write 1-0, 0-1 and 1/2-1/2, or say that they are a score or a place with --columns"
        )
    return readings[0]


def explained(codes: dict[str, float]) -> str:
    words = {1.0: "a win", 0.5: "a draw", 0.0: "a loss"}
    return ", ".join(f"{letter.upper()} is {words[points]}" for letter, points in codes.items())
