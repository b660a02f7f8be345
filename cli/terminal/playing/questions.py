"""The questions that set a new game up. Enter alone takes the answer that was given last."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Final, TypeVar

from msgspec.structs import replace

from cli.catalogue import _
from cli.shared import choices
from cli.shared.choices import LEVELS, PERSON, USUAL_LEVEL, Choices, Seat
from cli.terminal.output import say, say_wrapped, tell
from cli.terminal.playing import commands
from cli.terminal.playing.prompt import Prompt
from eventcore import BadInput, load_game
from eventcore.play.registry import GAMES
from eventcore.play.setup import seat_range
from eventcore.rules.notation import plain_words
from eventcore.safe_text import printable
from eventcore.translation import one_of

BETWEEN_NAMES: Final = re.compile(r",|\s(?:and|y)\s")

T = TypeVar("T")


class Left(Exception):
    """The player quit instead of answering."""


def answer(
    prompt: Prompt, usual: T, shown: str, read: Callable[[str], T], completions: Sequence[str] = ()
) -> T:
    """Asks until `read` takes what is typed. `shown` stands for the `usual` answer."""
    while (typed := prompt.ask(f"[{printable(shown)}]> ", completions)) is not None:
        if not (typed := typed.strip()):
            return usual
        if commands.command_in(typed) == ("quit", ""):
            break
        try:
            return read(typed)
        except BadInput as error:
            tell(str(error), "red")
    raise Left


def set_up(prompt: Prompt, name: str) -> Choices | None:
    """Asks who plays and with which options. It returns None if the player leaves."""
    usual = choices.usual(name)
    try:
        seats = _strength(prompt, _who(prompt, usual))
        return Choices(name, seats, _options(prompt, usual, len(seats)))
    except Left:
        return None


def _put(question: str, how: str = "") -> None:
    say()
    say_wrapped(question, "bold")
    if how:
        say_wrapped(how, "dim")


def _who(prompt: Prompt, usual: Choices) -> tuple[Seat, ...]:
    count = seat_range(GAMES[usual.game])
    _put(
        _("Who plays?"),
        _(
            "Type {count} names, as in: Ana, bot. Or press Enter for these.",
            count=count,
        ),
    )
    shown = ", ".join(_seat_text(n, seat) for n, seat in enumerate(usual.seats, 1))
    return answer(prompt, usual.seats, shown, partial(_read_seats, usual))


def _seat_text(n: int, seat: Seat) -> str:
    if seat.kind == PERSON:
        return seat.name or _("Player {seat}", seat=n)
    return f"{seat.name} (bot)" if seat.name else "bot"


def _read_seats(usual: Choices, typed: str) -> tuple[Seat, ...]:
    names = [name.strip() for name in BETWEEN_NAMES.split(typed) if name.strip()]
    if not names or typed.isdecimal() or re.search("(bot|exec):", typed.lower()):
        raise BadInput(_("Type only names, as in: Ana, bot"))
    level = next((seat.kind for seat in usual.seats if seat.kind != PERSON), USUAL_LEVEL)
    names += ["bot"] * (min(GAMES[usual.game].seat_counts) - len(names))
    seats = tuple(Seat(level) if name.lower() == "bot" else Seat(PERSON, name) for name in names)
    choices.check_seats(usual.game, seats)
    return seats


def _strength(prompt: Prompt, seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
    if not (usual := [seat.kind for seat in seats if seat.kind != PERSON]):
        return seats
    titles = [str(title) for title in LEVELS.values()]
    _put(
        _.plural("How strong is the bot?", "How strong are the bots?", len(usual)),
        "   ".join(f"{n} {title}" for n, title in enumerate(titles, 1)),
    )
    different = usual if len({*usual}) > 1 else usual[:1]
    shown = ", ".join(str(LEVELS.get(kind, kind)) for kind in different)
    levels = iter(answer(prompt, usual, shown, partial(_read_levels, len(usual)), titles))
    return tuple(
        seat if seat.kind == PERSON else replace(seat, kind=next(levels)) for seat in seats
    )


def _read_levels(bots: int, typed: str) -> list[str]:
    """Reads one level for all the bots, or a level for each."""
    levels = [_level(word) for word in plain_words(BETWEEN_NAMES.sub(" ", typed))]
    if len(levels) not in (1, bots):
        raise _no_level()
    return levels * (bots // len(levels))


def _level(word: str) -> str:
    for n, (level, title) in enumerate(LEVELS.items(), 1):
        if any(each.startswith(word) for each in (str(n), level, *plain_words(str(title)))):
            return level
    raise _no_level()


def _no_level() -> BadInput:
    return BadInput(_("Type {answers}.", answers=one_of(LEVELS.values())))


def _options(prompt: Prompt, usual: Choices, players: int) -> dict[str, str]:
    """Asks about the yes-or-no options. Any other keeps the value last chosen in a browser."""
    offered = choices.options_of(load_game(usual.game, players))
    switches = {each.key: each for each in offered if isinstance(each.default, bool)}
    chosen = {key: value for key, value in usual.options.items() if key not in switches}
    for key, value in chosen.items():
        say(f"{key}={value}", "dim")

    def read(key: str, typed: str) -> str:
        if (is_on := commands.yes_or_no(typed)) is None:
            raise BadInput(_("Type {answers}.", answers=one_of([_("yes"), _("no")])))
        load_game(usual.game, players, chosen | {key: str(is_on).lower()})
        return str(is_on).lower()

    for key, option in switches.items():
        if load_game(usual.game, players, chosen).option_matters_here(key):
            before = usual.options.get(key, str(option.default).lower())
            _put(_("{option}: yes or no?", option=option.title))
            shown = _("yes") if before == "true" else _("no")
            chosen[key] = answer(prompt, before, shown, partial(read, key))
    return chosen
