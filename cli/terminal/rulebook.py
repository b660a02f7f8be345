"""A game's rules page, laid out for the terminal."""

from rich.markdown import Markdown

from eventcore.language import language
from eventcore.rules.game import AnyGame


def rulebook(game: type[AnyGame]) -> Markdown | None:
    """The rules in the current language, or else in the game's own."""
    for name in (f"rules.{language.get()}.md", "rules.md"):
        if (page := game.folder() / name).is_file():
            return Markdown(page.read_text(encoding="utf-8"), hyperlinks=False)
    return None
