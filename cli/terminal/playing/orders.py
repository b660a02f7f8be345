"""What a typed line means, on the screen and in the dialogue alike."""

from cli.catalogue import _
from cli.terminal.playing import commands
from cli.terminal.playing.menu import Menu
from cli.terminal.playing.tables.table import Order, Sight
from eventcore import Refusal
from eventcore.play.amending import numbers_in
from eventcore.rules.notation import local_text


def menu_for(sight: Sight) -> Menu | None:
    history = sight.history
    return Menu(history, history.state, sight.legal) if sight.legal else None


def command_in(typed: str, sight: Sight) -> tuple[str, str] | None:
    """A move that is spelled like a command is the move."""
    return None if typed in sight.history.game.moves_by_text else commands.command_in(typed)


def read(typed: str, sight: Sight, menu: Menu | None) -> Order | Menu | None:
    """An order, the menu's next step, or None if there is nothing to do."""
    if command := command_in(typed, sight):
        word, rest = command
        return _amendment(rest) if word == "amend" else Order(word, rest)
    if sight.waits_for == "answer":
        if commands.is_yes(typed) or commands.yes_or_no(typed) is False:
            return Order("agree" if commands.is_yes(typed) else "decline")
        raise Refusal("unknown-move", _("Answer yes or no."))
    if "decline" in sight.can and typed.strip().casefold() in ("no", _("no")):
        return Order("decline")
    if menu:
        return choose(typed, menu)
    if sight.waits_for == "resume":
        return Order("resume")
    return Order("move", typed) if typed else None


def choose(typed: str, menu: Menu) -> Order | Menu:
    if not typed and len(menu.legal) > 1:
        return menu.first_step()
    chosen = menu.choose(typed or "1")
    if isinstance(chosen, str) and chosen.isdecimal() and menu.entries:
        raise Refusal("unknown-move", _("The menu goes from 1 to {last}.", last=len(menu.entries)))
    return chosen if isinstance(chosen, Menu) else Order("move", str(chosen))


def _amendment(text: str) -> Order:
    n, _space, moves = text.partition(" ")
    if not ((numbers := numbers_in(n)) and moves):
        advice = _(
            "Type amend, the move's number and the right move. To see the numbers, type history."
        )
        raise Refusal("unknown-move", advice)
    return Order("amend", moves, moves=numbers)


def with_a_guess(error: Exception, order: Order, menu: Menu | None) -> Exception:
    """A line that was refused as a move may be a mistyped command."""
    if not (order.word == "move" and isinstance(error, Refusal) and error.rule == "unknown-move"):
        return error
    if not (meant := commands.meant_by(order.text, menu.completions() if menu else ())):
        return error
    guess = _("'{text}' is not a move. Did you mean '{word}'?", text=order.text, word=meant)
    return Refusal(error.rule, guess)


def label(sight: Sight, menu: Menu | None) -> str:
    """The prompt, with the words that have been chosen so far."""
    if sight.waits_for == "answer":
        return _("Type yes or no: ")
    if not menu:
        return "> "
    who = sight.history.names[sight.mover] if sight.mover else _("What came up?")
    return f"{who}> {local_text(menu.game, ' '.join(menu.words))}".strip() + " "


def completions(menu: Menu | None) -> list[str]:
    return [*(menu.completions() if menu else ()), *commands.local_names()]


def what_next(sight: Sight) -> str:
    """What to do when there is no move to make, if anything."""
    words = [word for word in ("redo", "undo") if word in sight.can]
    if sight.waits_for == "resume":
        others = commands.listed([*words, "quit"])
        return _("Press Enter to let the game go on, or type {words}.", words=others)
    if "rematch" in sight.can:
        others = commands.listed([*words, "history", "quit"])
        return _("Type rematch to start again, or {words}.", words=others)
    return ""
