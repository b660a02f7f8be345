"""The options that set a game up, shared by the commands that start one."""

from pathlib import Path
from typing import Annotated, Any

import msgspec
from typer import Argument, Option

from cli.catalogue import _
from eventcore.errors import BadInput
from eventcore.log.history import unnamed
from eventcore.log.records import ChanceMode, UndoPolicy
from eventcore.play.match import Match
from eventcore.play.naming import game_called
from eventcore.play.players import Entrant, parse_entrants, parse_pairs
from eventcore.play.registry import GAMES
from eventcore.play.setup import load_game
from eventcore.rules.game import AnyGame
from eventcore.rules.settings import changed, keys_of, read_components
from eventcore.rules.values import Settings


def game_names(incomplete: str) -> list[str]:
    return [name for name in GAMES.names() if name.startswith(incomplete)]


GameName = Annotated[
    str, Argument(metavar="GAME", help="See `eventcore games`.", autocompletion=game_names)
]
Players = Annotated[
    list[str] | None,
    Option(
        "-p",
        "--player",
        metavar="PLAYER",
        help="Once a seat: Ana, bot:greedy, Hal=bot:mcts,iterations=500 or Hal=exec:COMMAND.",
    ),
]
Commands = Annotated[
    list[str] | None,
    Option("-p", "--player", metavar="NAME=exec:COMMAND", help="An external bot's command, again."),
]
Seed = Annotated[
    str | None, Option("--seed", metavar="TEXT", help="The same seed gives the same luck.")
]
Options = Annotated[
    list[str] | None,
    Option("--option", metavar="KEY=VALUE", help="A game's option, such as coop=true."),
]
Components = Annotated[
    Path | None,
    Option("--components", metavar="FILE", help="Your own box, or just what differs."),
]
Changes = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="One component, such as clouds=6 or pond.space=2."),
]
Chance = Annotated[
    ChanceMode | None,
    Option("--chance", help="Usually seeded. With manual, you type what you drew."),
]
Undo = Annotated[
    UndoPolicy | None,
    Option("--undo", help="Free, or with secrets safe, which stops at a draw or a rival."),
]
NewLog = Annotated[
    Path | None, Option("--log", metavar="LOG", help="Where to save. Default: the data folder.")
]
NoHints = Annotated[bool, Option("--no-hints", help="Forbid hints in this game.")]
Tags = Annotated[
    list[str] | None, Option("--tag", metavar="KEY=VALUE", help="A label to filter by later.")
]


def table_for(
    name: str,
    players: list[str] | None,
    options: list[str] | None,
    components: Path | None,
    changes: list[str] | None = None,
    *,
    first: str = "bot:greedy",
) -> tuple[AnyGame, list[Entrant]]:
    """The rules and who plays. With no players, `first` sits down, and `greedy` fills the table."""
    game = game_called(name)
    entrants = parse_entrants(players or [first, *["bot:greedy"] * (min(game.seat_counts) - 1)])
    box = with_changes(game, read_components(game, components), changes)
    return load_game(game.name, len(entrants), _chosen(game, options), box), entrants


def changed_game(
    old: AnyGame, options: list[str] | None, components: Path | None, changes: list[str] | None
) -> AnyGame:
    """The same game for as many players, with whatever is given in place of its own."""
    game = type(old)
    own_options, own_box = msgspec.json.decode(msgspec.json.encode([old.options, old.components]))
    box = with_changes(game, read_components(game, components) if components else own_box, changes)
    return load_game(game.name, len(old.seats), own_options | _chosen(game, options), box)


def _chosen(game: type[AnyGame], options: list[str] | None) -> dict[str, str]:
    chosen = {
        key.lower(): value for key, value in parse_pairs(options or [], _.later("option")).items()
    }
    for key in chosen.keys() & _only_in(game.components_type, game.options_type):
        raise BadInput(
            _(
                "{key} is a component, and no option; use --set {key}={value}",
                key=key,
                value=chosen[key],
            )
        )
    return chosen


def with_changes(
    game: type[AnyGame], box: dict[str, Any], changes: list[str] | None
) -> dict[str, Any]:
    """`box` after every --set."""
    pairs = parse_pairs(map(str.lower, changes or []), "--set")
    for key in pairs.keys() & _only_in(game.options_type, game.components_type):
        raise BadInput(
            _(
                "{key} is an option, and no component; use --option {key}={value}",
                key=key,
                value=pairs[key],
            )
        )
    return changed(game, box, pairs, "--set")


def _only_in(settings: type[Settings], other: type[Settings]) -> set[str]:
    return {*keys_of(settings)} - {*keys_of(other)}


def new_match(
    name: str,
    players: list[str] | None,
    seed: str | None,
    options: list[str] | None,
    components: Path | None,
    changes: list[str] | None,
    chance: ChanceMode | None,
    undo: UndoPolicy | None,
    no_hints: bool,
    tags: list[str] | None,
) -> Match:
    """A game for people. With no players given, it is one person against `greedy`."""
    game, entrants = table_for(name, players, options, components, changes, first=unnamed(1))
    return Match.seat(
        game,
        entrants,
        seed=seed,
        chance=chance or "seeded",
        undo=undo,
        hints=not no_hints,
        tags=parse_pairs(tags or [], _.later("tag")),
    )
