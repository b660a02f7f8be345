"""What the start of a game asks, at a terminal or in a browser, and the answers given last."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import fields

from cli import saved
from cli.catalogue import _
from eventcore import BadInput, Match, load_game
from eventcore.log.history import unnamed
from eventcore.log.records import Player
from eventcore.play.players import MAX_NAME, Entrant
from eventcore.play.registry import BOTS, GAMES
from eventcore.rules.game import AnyGame
from eventcore.rules.teams import team_numbers
from eventcore.safe_text import storable

FILE: Final = "start.json"
PERSON: Final = "person"
LEVELS: Final = {"easy": _.later("easy"), "normal": _.later("normal"), "hard": _.later("hard")}
USUAL_LEVEL: Final = "normal"


class Seat(Struct, frozen=True):
    kind: str
    """`PERSON`, or a bot's name."""
    name: str = ""


class Choices(Struct, frozen=True):
    game: str
    seats: tuple[Seat, ...]
    options: dict[str, str] = {}
    """Each value is written as it would be after `--option`."""


class Memory(Struct, frozen=True):
    latest_first: tuple[Choices, ...] = ()
    """The last choices for each game."""


class Option(Struct, frozen=True):
    key: str
    title: str
    default: Any


def options_of(game: AnyGame) -> list[Option]:
    return [
        Option(
            each.encode_name,
            str(game.option_titles.get(each.encode_name, each.encode_name.replace("_", " "))),
            getattr(game.options, each.name),
        )
        for each in (fields(game.options) if isinstance(game.options, Struct) else ())
    ]


def last_game() -> str | None:
    return next((each.game for each in _remembered() if each.game in GAMES.names()), None)


def usual(name: str) -> Choices:
    """The choices to offer first.

    They are this game's last ones, or else the players of the latest game that fit, or else one
    person against bots.
    """
    before = _remembered()
    same_game = [each for each in before if each.game == name]
    for choices in (*same_game, *(Choices(name, each.seats) for each in before)):
        with suppress(BadInput):
            _players(choices.seats)
            _game(choices)
            return choices
    return Choices(name, (Seat(PERSON), *[Seat(USUAL_LEVEL)] * (min(GAMES[name].seat_counts) - 1)))


def remember(choices: Choices) -> None:
    others = [each for each in _remembered() if each.game != choices.game]
    saved.keep(FILE, Memory((choices, *others)))


def _remembered() -> tuple[Choices, ...]:
    return saved.recall(FILE, Memory).latest_first


def new_match(choices: Choices, **header: Any) -> Match:
    return Match.seat(_game(choices), [*map(Entrant, _players(choices.seats))], **header)


def check_seats(name: str, seats: Sequence[Seat]) -> None:
    _players(seats)
    load_game(name, len(seats))


def idle_options(choices: Choices) -> list[str]:
    """The keys of the options that would change nothing. It is empty if the choices are invalid."""
    try:
        game = load_game(choices.game, len(choices.seats), choices.options)
    except BadInput:
        return []
    return [each.key for each in options_of(game) if not game.option_matters_here(each.key)]


def teams_of(choices: Choices) -> tuple[int, ...]:
    """The number of each seat's team. It is empty without teams, or if the choices are invalid."""
    try:
        return team_numbers(_game(choices).teams)
    except BadInput:
        return ()


def _game(choices: Choices) -> AnyGame:
    """Leaves out the options that change nothing, or statistics would see another set-up."""
    idle = idle_options(choices)
    options = {key: value for key, value in choices.options.items() if key not in idle}
    return load_game(choices.game, len(choices.seats), options)


def _players(seats: Iterable[Seat]) -> list[Player]:
    """Unlike `-p`, this never reads a name as a command, so no page can start a program."""
    players: dict[str, Player] = {}
    for n, seat in enumerate(seats, 1):
        name = storable(seat.name, _.later("a player's name"), MAX_NAME)
        if seat.kind == PERSON:
            player = Player(name or unnamed(n), "person")
        else:
            player = Player(name or f"Bot {n}", "bot", BOTS[seat.kind].name)
        if player.name in players:
            raise BadInput(_("two players are called '{name}'", name=player.name))
        players[player.name] = player
    return [*players.values()]
