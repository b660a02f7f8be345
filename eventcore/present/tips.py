"""The rules that a first game explains as it goes."""

from typing import Final

from eventcore.log.history import History

CHOICES_BACK: Final = 2
"""An event can prompt a tip for this many choices, since a more pressing tip may come first."""
MOVES_BACK: Final = 60


def tips_for(seen: History, seat: int) -> dict[str, str]:
    """The tips for a seat that is to choose, the most pressing first. `seen` is its own side."""
    recent = seen.moves[-MOVES_BACK:]
    choices = [move.n for move in recent if move.by == seat and move.how == "typed"]
    since = choices[-CHOICES_BACK] if len(choices) >= CHOICES_BACK else 0
    events = [event for move in recent if move.n >= since for event in move.events]
    reader = seen.game.name
    if seen.game.has_secrets:  # Or a tip that never came would tell that a rival has had it.
        reader += f"/{seen.header.players[seat - 1].name}"
    tips = seen.game.first_game_tips(seen.state, events, seat)
    return {f"{reader}/{key}": str(text) for key, text in tips}
