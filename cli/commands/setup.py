"""The options that set a game up, shared by the commands that start one."""

from pathlib import Path
from typing import Annotated, Any

import msgspec
from typer import Argument, Option

from cli.catalogue import _
from cli.commands.groups import FlagGroup
from eventcore.errors import BadInput
from eventcore.log.history import unnamed
from eventcore.log.records import ChanceMode, UndoPolicy
from eventcore.play.match import Match
from eventcore.play.naming import game_called
from eventcore.play.players import Entrant, parse_entrants, parse_pairs
from eventcore.play.registry import GAMES
from eventcore.play.setup import load_game
from eventcore.rules.game import AnyGame
from eventcore.rules.settings.reading import changed, keys_of, read_components
from eventcore.rules.values import Settings


def game_names(incomplete: str) -> list[str]:
    return [name for name in GAMES.names() if name.startswith(incomplete)]


GameName = Annotated[
    str,
    Argument(
        metavar="GAME",
        help="The game's name, as `eventcore games` lists it.",
        autocompletion=game_names,
    ),
]
Players = Annotated[
    list[str] | None,
    Option(
        "-p",
        "--player",
        metavar="PLAYER",
        help="Who takes the next seat, such as Ana, bot:greedy, "
        "Hal=bot:mcts,iterations=500 or Hal=exec:COMMAND. Give it once for each seat.",
    ),
]
Commands = Annotated[
    list[str] | None,
    Option(
        "-p",
        "--player",
        metavar="NAME=exec:COMMAND",
        help="The command that runs an external bot. Logs do not store it, so give it each time.",
    ),
]
Seed = Annotated[
    str | None, Option("--seed", metavar="TEXT", help="The same seed gives the same luck.")
]
Options = Annotated[
    list[str] | None,
    Option(
        "--option", metavar="KEY=VALUE", help="Set one of the game's options, such as coop=true."
    ),
]
Components = Annotated[
    Path | None,
    Option(
        "--components",
        metavar="FILE",
        help="Play with the components in this file. It need only list what differs from "
        "the standard box.",
    ),
]
Changes = Annotated[
    list[str] | None,
    Option(
        "--set", metavar="KEY=VALUE", help="Change one component, such as clouds=6 or pond.space=2."
    ),
]
Chance = Annotated[
    ChanceMode | None,
    Option(
        "--chance",
        help="With seeded, the default, the program makes each draw. With manual, you use "
        "the real game and type what you drew.",
    ),
]
Undo = Annotated[
    UndoPolicy | None,
    Option(
        "--undo",
        help="How far undo may go. With safe, it stops at a draw or a rival's move. The "
        "default is free, or safe in a game with secrets.",
    ),
]
NewLog = Annotated[
    Path | None,
    Option(
        "--log",
        metavar="LOG",
        help="The file to save the game in. By default it goes in your data folder.",
    ),
]
NoHints = Annotated[bool, Option("--no-hints", help="Forbid hints in this game.")]
Tags = Annotated[
    list[str] | None,
    Option(
        "--tag",
        metavar="KEY=VALUE",
        help="Label the game, so that you can filter by the label later.",
    ),
]


class GameSettings(FlagGroup, frozen=True):
    """The flags that choose a game's options and components."""

    options: Options = None
    components: Components = None
    changes: Changes = None

    def game_and_players(
        self, name: str, players: list[str] | None, *, first: str = "bot:greedy"
    ) -> tuple[AnyGame, list[Entrant]]:
        """If no players are given, `first` takes seat 1 and `greedy` takes the others."""
        game = game_called(name)
        entrants = parse_entrants(players or [first, *["bot:greedy"] * (min(game.seat_counts) - 1)])
        box = _with_changes(game, read_components(game, self.components), self.changes)
        return load_game(game.name, len(entrants), _chosen(game, self.options), box), entrants

    def applied_to(self, old: AnyGame) -> AnyGame:
        """The same game for as many players, with these settings in place of its own."""
        game = type(old)
        options, box = msgspec.json.decode(msgspec.json.encode([old.options, old.components]))
        if self.components:
            box = read_components(game, self.components)
        box = _with_changes(game, box, self.changes)
        return load_game(game.name, len(old.seats), options | _chosen(game, self.options), box)


class SetUp(FlagGroup, frozen=True):
    """The flags that set up a new game for people."""

    seed: Seed = None
    settings: GameSettings = GameSettings()
    chance: Chance = None
    undo: Undo = None
    no_hints: NoHints = False
    tags: Tags = None

    def new_match(self, name: str, players: list[str] | None) -> Match:
        """If no players are given, one person plays against `greedy`."""
        game, entrants = self.settings.game_and_players(name, players, first=unnamed(1))
        return Match.seat(
            game,
            entrants,
            seed=self.seed,
            chance=self.chance or "seeded",
            undo=self.undo,
            hints=not self.no_hints,
            tags=parse_pairs(self.tags or [], _.later("tag")),
        )


def _chosen(game: type[AnyGame], options: list[str] | None) -> dict[str, str]:
    chosen = {
        key.lower(): value for key, value in parse_pairs(options or [], _.later("option")).items()
    }
    for key in chosen.keys() & _only_in(game.components_type, game.options_type):
        raise BadInput(
            _(
                "{key} is a component, not an option; use --set {key}={value}",
                key=key,
                value=chosen[key],
            )
        )
    return chosen


def _with_changes(
    game: type[AnyGame], box: dict[str, Any], changes: list[str] | None
) -> dict[str, Any]:
    """Returns `box` with every --set applied."""
    pairs = parse_pairs(map(str.lower, changes or []), "--set")
    for key in pairs.keys() & _only_in(game.options_type, game.components_type):
        raise BadInput(
            _(
                "{key} is an option, not a component; use --option {key}={value}",
                key=key,
                value=pairs[key],
            )
        )
    return changed(game, box, pairs, "--set")


def _only_in(settings: type[Settings], other: type[Settings]) -> set[str]:
    return {*keys_of(settings)} - {*keys_of(other)}
