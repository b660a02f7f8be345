"""What can be typed at the prompt besides a move."""

from collections.abc import Iterable
from typing import Final

from rich.text import Text

from cli.catalogue import _
from eventcore.rules.notation import plain_words

WORDS: Final = {
    "help": (_.later("help"), _.later("show this list")),
    "rules": (_.later("rules"), _.later("read how to play")),
    "hint": (_.later("hint"), _.later("see the best few moves; the log records that you asked")),
    "undo": (_.later("undo"), _.later("take back the last typed move and what followed")),
    "redo": (_.later("redo"), _.later("restore what undo took back")),
    "amend": (_.later("amend"), _.later("followed by a number and a move: correct that move")),
    "back": (_.later("back"), _.later("go back to the first step of the menu")),
    "history": (_.later("history"), _.later("read what has happened so far")),
    "note": (_.later("note"), _.later("followed by some text: mark this move if it looks wrong")),
    "resign": (_.later("resign"), _.later("give up the game")),
    "rematch": (_.later("rematch"), _.later("once the game is over, start again")),
    "quit": (_.later("quit"), _.later("stop for now; every move is already saved")),
}
WITH_TEXT: Final = ("note", "amend")
_ALSO: Final = {"?": "help", "q": "quit", "exit": "quit", "story": "history"}


def command_in(typed: str) -> tuple[str, str] | None:
    """The command that a line starts with, in English or the current language, and the rest."""
    first, _space, rest = typed.partition(" ")
    known = {**_ALSO, **{word: word for word in WORDS}}
    known |= {"".join(plain_words(str(local))): word for word, (local, _help) in WORDS.items()}
    word = known.get("".join(plain_words(first)))
    return (word, rest.strip()) if word and (word in WITH_TEXT or not rest) else None


def is_yes(typed: str) -> bool:
    return plain_words(typed) in (("yes",), plain_words(_("yes")))


def local_words() -> list[str]:
    return [str(local) for local, _help in WORDS.values()]


def listed(words: Iterable[str]) -> str:
    return ", ".join(str(WORDS[word][0]) for word in words)


def reminder() -> str:
    return _("Type a number or a move, or help, hint, undo, redo, quit.")


def help_page() -> Text:
    width = max(map(len, local_words()))
    return Text("\n").join(
        [
            Text(_("Pick a move by its number or its name. The start of a name is enough,")),
            Text(_("Tab completes it, and Enter alone plays the only move.")),
            Text(),
            *(
                Text.assemble((f"  {local!s:{width}}  ", "bold cyan"), str(help))
                for local, help in WORDS.values()
            ),
        ]
    )
