"""The colours of the track, on a terminal and in a browser."""

from typing import Final

from ..rules.components import Colour

PAINTS: Final[dict[Colour, str]] = {
    "red": "#f06a5f",
    "yellow": "#f5d33f",
    "green": "#62c462",
    "blue": "#5fa8f5",
    "purple": "#b78af0",
    "orange": "#f5a03c",
    "pink": "#f7a8cb",
    "brown": "#bf9068",
    "black": "#7a7a7a",
    "white": "#ffffff",
    "gray": "#bdbdbd",
    "cyan": "#5fe0e8",
    "teal": "#3fb5a5",
    "magenta": "#ef6fe0",
    "violet": "#9f94ff",
}
"""Each is light enough for black letters to be read on it."""
