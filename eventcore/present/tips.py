"""The rules that a first game explains as it goes."""

from typing import Final

from eventcore.log.history import History
from eventcore.rules.rules import has_secrets

CHOICES_BACK: Final = 2
"""An event counts for so many of a seat's choices, as a more pressing tip may take the first."""
MOVES_BACK: Final = 60


def tips_for(seen: History, seat: int) -> dict[str, str]:
    """By key, the most pressing first, for a seat that is to choose. `seen` is its own side."""
    recent = seen.moves[-MOVES_BACK:]
    choices = [move.n for move in recent if move.by == seat and move.how == "typed"]
    since = choices[-CHOICES_BACK] if len(choices) >= CHOICES_BACK else 0
    events = [event for move in recent if move.n >= since for event in move.events]
    reader = seen.game.name
    if has_secrets(seen.game):  # Or a tip that never came would tell that a rival has had it.
        reader += f"/{seen.header.players[seat - 1].name}"
    tips = seen.game.first_game_tips(seen.state, events, seat)
    return {f"{reader}/{key}": str(text) for key, text in tips}
