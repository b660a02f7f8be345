"""Who plays: `Ana`, `bot:greedy`, `Hal=bot:mcts,iterations=500` or `Hal=exec:COMMAND`."""

import re
from collections.abc import Iterable
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from eventcore import shell
from eventcore.bots.protocol import Bot
from eventcore.errors import BadInput
from eventcore.log.records import Player
from eventcore.play.registry import BOTS
from eventcore.rules.notation import plain_words
from eventcore.rules.settings.reading import convert
from eventcore.safe_text import storable
from eventcore.translation import Phrase, _

MAX_NAME: Final = 100

_PROGRAM = re.compile(r"(?:(?P<name>.*?)=)??\s*(?P<kind>bot|exec):(?P<rest>.*)", re.S | re.I)
_LIMIT = re.compile(r"\s*(seconds|startup)=")
_SPANISH_LEVELS: Final[dict[tuple[str, ...], str]] = {("facil",): "easy", ("dificil",): "hard"}


class Entrant(Struct, frozen=True):
    """A player as the log will show them, and the command that it will not."""

    player: Player
    command: str | None = None


def parse_entrant(text: str) -> Entrant:
    found = _PROGRAM.fullmatch(text)
    if not found:
        return Entrant(person_called(text))
    rest = found["rest"].strip()
    if found["kind"].lower() == "exec":
        if not rest:
            raise BadInput(_("player '{text}': a command must follow exec:", text=text))
        limits, command = [], rest
        while _LIMIT.match(command):
            limit, _comma, command = command.partition(",")
            limits.append(limit)
        patience = parse_pairs(limits, _.later("bot setting"))
        entrant = Entrant(Player(_name(found["name"] or "exec"), "exec", None, patience), command)
    else:
        bot, *pairs = (part.strip() for part in rest.lower().split(","))
        if (level := _SPANISH_LEVELS.get(plain_words(bot))) and bot not in BOTS:
            bot = level
        settings = parse_pairs(pairs, _.later("bot setting"))
        entrant = Entrant(Player(_name(found["name"] or rest), "bot", bot, settings))
    make_bot(entrant)  # A wrong setting is better found now than at the bot's first turn.
    return entrant


def person_called(name: str) -> Player:
    """Whatever the name looks like, it runs no program."""
    return Player(_name(name), "person")


def parse_entrants(texts: Iterable[str]) -> list[Entrant]:
    """One entrant a seat. A second unnamed `bot:greedy` is called `greedy-2`."""
    if isinstance(texts, str):
        raise BadInput(_("players must be a list, such as [{texts!r}]", texts=texts))
    entrants: dict[str, Entrant] = {}
    for text in texts:
        if not isinstance(text, str):
            raise BadInput(_("a player must be text, not {text!r}", text=text))
        entrant = parse_entrant(text)
        name = entrant.player.name
        found = _PROGRAM.fullmatch(text)
        if name in entrants and not (found and not found["name"]):
            raise BadInput(_("two players are called '{name}'", name=name))
        copy = 1
        while name in entrants:
            copy += 1
            name = f"{entrant.player.name}-{copy}"
        entrants[name] = replace(entrant, player=replace(entrant.player, name=name))
    return list(entrants.values())


def parse_pairs(texts: Iterable[str], what: str | Phrase) -> dict[str, str]:
    pairs = {}
    for text in texts:
        key, equals, value = (part.strip() for part in text.partition("="))
        if not (key and equals):
            raise BadInput(_("{what} '{text}': write it as KEY=VALUE", what=what, text=text))
        if key in pairs:
            raise BadInput(_("{what} '{key}' is given twice", what=what, key=key))
        pairs[key] = value
    return pairs


def make_bot(entrant: Entrant) -> Bot:
    player = entrant.player
    if player.kind == "exec":
        from eventcore.bots.external import ExternalBot, Patience

        if entrant.command is None:
            raise missing_command(player.name)
        return ExternalBot(
            convert(player.settings, Patience, "exec", strict=False), entrant.command
        )
    bot = BOTS[player.bot or ""]
    return bot(
        convert(player.settings, bot.settings_type, _("bot {name}", name=bot.name), strict=False)
    )


def missing_command(name: str) -> BadInput:
    return BadInput(
        _(
            "{name} is an external program, and a log never stores its command; "
            "give it again with -p {player}",
            name=name,
            player=shell.quote(_("{name}=exec:COMMAND", name=name)),
        )
    )


def _name(text: str) -> str:
    if not text.strip():
        raise BadInput(_("a player's name cannot be empty"))
    return storable(text.strip(), _.later("a player's name"), MAX_NAME)
