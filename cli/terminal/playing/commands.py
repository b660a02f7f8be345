"""The commands that can be typed at the prompt in place of a move, such as `undo` and `help`."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Final

from rich.text import Text

from cli.catalogue import _
from eventcore.rules.notation import plain_words
from eventcore.translation import Language, language

COMMANDS: Final = {
    "help": (_.later("help"), _.later("show this list")),
    "rules": (_.later("rules"), _.later("read how to play")),
    "hint": (_.later("hint"), _.later("see the best few moves; the log records that you asked")),
    "undo": (_.later("undo"), _.later("take back the last typed move and what followed")),
    "redo": (_.later("redo"), _.later("restore what undo took back")),
    "amend": (_.later("amend"), _.later("followed by a number and a move: correct that move")),
    "back": (_.later("back"), _.later("go back to the first step of the menu")),
    "board": (_.later("board"), _.later("see the whole board, and what each move does")),
    "history": (_.later("history"), _.later("read what has happened so far")),
    "tips": (_.later("tips"), _.later("stop explaining the rules, or start again")),
    "note": (_.later("note"), _.later("followed by some text: mark this move if it looks wrong")),
    "resign": (_.later("resign"), _.later("give up the game")),
    "rematch": (_.later("rematch"), _.later("once the game is over, start again")),
    "quit": (_.later("quit"), _.later("stop for now; every move is already saved")),
}
WITH_TEXT: Final = ("note", "amend")
_ALSO: Final[dict[Language, dict[str, str]]] = {
    "en": {"?": "help", "q": "quit", "exit": "quit", "story": "history"},
    "es": {
        "historia": "history",
        "atrás": "back",
        "instrucciones": "rules",
        "me rindo": "resign",
        "rendirme": "resign",
        "abandonar": "resign",
        "otra partida": "rematch",
        "adiós": "quit",
    },
}
"""Other spellings, which help does not list. The English ones work in every language."""


def command_in(typed: str) -> tuple[str, str] | None:
    """The command that a line starts with, in English or the current language, and the rest."""
    spellings = _spellings()
    known = {_squeezed(spelling): word for spelling, word in spellings.items()}
    first, _space, rest = typed.partition(" ")
    if word := known.get(_squeezed(first)):
        return (word, rest.strip()) if word in WITH_TEXT or not rest else None
    phrases = {plain_words(spelling): word for spelling, word in spellings.items()}
    return (word, "") if (word := phrases.get(plain_words(typed))) else None


def meant_by(typed: str, moves: Iterable[str]) -> str | None:
    """The command that a line is probably a typo for. None if it is closer to a move."""
    spellings = _spellings()
    choices = [*spellings, *(word for move in moves for word in move.split()[:1])]
    for text, allowed in ((typed, COMMANDS), (typed.partition(" ")[0], WITH_TEXT)):
        for close in get_close_matches(text.lower(), choices, n=1, cutoff=0.75):
            if (word := spellings.get(close, "")) in allowed:
                return str(COMMANDS[word][0])
    return None


def _spellings() -> dict[str, str]:
    spellings = {**_ALSO["en"], **_ALSO[language.get()], **{word: word for word in COMMANDS}}
    return spellings | {str(local): word for word, (local, _help) in COMMANDS.items()}


def _squeezed(text: str) -> str:
    return "".join(plain_words(text))


def is_yes(typed: str) -> bool:
    """Accepts only the whole word, for questions about what cannot be taken back."""
    return plain_words(typed) in (("yes",), plain_words(_("yes")))


def yes_or_no(typed: str) -> bool | None:
    """Reads yes or no, of which the first letter is enough. None if it is neither."""
    for answer, word in (("yes", True), (_("yes"), True), ("no", False), (_("no"), False)):
        if (start := _squeezed(typed)) and _squeezed(answer).startswith(start):
            return word
    return None


def local_names() -> list[str]:
    return [str(local) for local, _help in COMMANDS.values()]


def listed(words: Iterable[str]) -> str:
    return ", ".join(str(COMMANDS[word][0]) for word in words)


def help_page() -> Text:
    how = [
        _("Pick a move by its number or its name. The start of a name is enough,"),
        _("Tab completes it, and Enter alone plays the only move."),
    ]
    return Text("\n").join([*map(Text, how), Text(), help_table()])


def help_table() -> Text:
    width = max(map(len, local_names()))
    return Text("\n").join(
        Text.assemble((f"  {local!s:{width}}  ", "bold cyan"), str(help))
        for local, help in COMMANDS.values()
    )
