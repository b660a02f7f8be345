"""Finds the page of rules that comes with a game."""

from eventcore.rules.game import AnyGame
from eventcore.translation import language


def rulebook(game: type[AnyGame]) -> str | None:
    """The rules as Markdown, in the current language if the game has them in it."""
    for name in (f"rules.{language.get()}.md", "rules.md"):
        if (page := game.folder() / name).is_file():
            return page.read_text(encoding="utf-8")
    return None
