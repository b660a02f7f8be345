"""Results of one letter or digit. `D` is a draw or a derrota, so the whole column decides."""

from collections.abc import Iterable, Mapping
from typing import Final

from analytics.catalogue import _
from analytics.results.readers.columns import several
from analytics.results.readers.sheets.reading import RolesInDoubt, Unsettled
from analytics.results.readers.spelling import folded, quoted
from eventcore.errors import BadInput
from eventcore.translation import Phrase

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
_LETTERS: Final = {letter for each in _ALPHABETS for letter in each}
_DRAWS: Final = {draw for _win, draw, _loss in _ALPHABETS} - {"0"}
_SPELLINGS: Final = {
    **dict.fromkeys(("½", "1\u20442", "1/2", ".5", "0,5", "0.50"), "0.5"),
    **{f"{n}{zero}": n for n in "012" for zero in (".0", ",0")},
}
NIL_REASONS: Final = {"no-show": "no-show", "unplayed": "no result"}
"""Why a game of 0-0 is left out, for each choice of `--columns nil` but `draw`."""


def nil_in_doubt() -> BadInput:
    return Unsettled(
        _(
            "0-0 may be a draw, a game that nobody came to, or one that is not played yet; add "
            "--columns nil=draw, nil=no-show or nil=unplayed"
        ),
        "nil",
    )


def code(cell: str) -> str:
    return _SPELLINGS.get(folded(cell), folded(cell))


def holds_codes(strangers: Iterable[str]) -> bool:
    """Whether a whole column holds codes, so that its `1` is a win even beside a player called 1.

    `strangers` are its cells that name no player of their row.
    """
    return any(code(cell) in _LETTERS - _DRAWS for cell in strangers)


def given_codes(columns: Mapping[str, str]) -> dict[str, float]:
    """The points of each code that `--columns codes` names."""
    return dict(zip(map(code, several(columns.get("codes", ""))), (1, 0, 0.5), strict=False))


def codes_in_doubt(codes: Iterable[str]) -> RolesInDoubt:
    return RolesInDoubt(
        _(
            "the results {codes} do not make plain who won",
            codes=", ".join(map(quoted, sorted(codes)[:12])),
        ),
        _("Give the codes for the first player's win, loss and draw, as in --columns codes=1+2+0"),
    )


def read_codes(cells: Iterable[str]) -> dict[str, float]:
    """The points that each code in this column stands for."""
    used = {code(cell) for cell in cells} & _LETTERS
    readings = [
        {letter: 1 - letters.index(letter) / 2 for letter in letters if letter in used}
        for letters in _ALPHABETS
        # With no -1 in sight, 0 is a loss.
        if used <= set(letters) and ("-1" in used or "-1" not in letters)
    ]
    if not readings or any(reading != readings[0] for reading in readings):
        raise codes_in_doubt(used)
    return readings[0]


def explained(codes: dict[str, float]) -> Phrase:
    def meaning(letter: str, points: float) -> str:
        if points == 0.5:
            return _("{code} is a draw", code=letter)
        return _("{code} is a win", code=letter) if points else _("{code} is a loss", code=letter)

    return Phrase(lambda: ", ".join(meaning(each.upper(), codes[each]) for each in codes))
