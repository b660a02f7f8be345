"""How far each set-up's answers are from those of its game's first set-up."""

from msgspec import Struct


class Difference(Struct, frozen=True):
    """`variant`'s answer less that of `against`. Both are places in the list of variants."""

    game: str
    name: str
    """The question's."""
    subject: str
    variant: int
    against: int
    value: float
    low: float | None
    high: float | None
    is_paired: bool
    """Both were played on the same seeds, and are compared seed by seed."""
