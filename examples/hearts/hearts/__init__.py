"""Hearts: its `rules`, its `presentation`, and some `guessing` that makes the bots quicker."""

from hearts.presentation import Hearts
from hearts.rules import Options

__all__ = ["Hearts", "Options"]
