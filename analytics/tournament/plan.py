"""A tournament file, read and checked."""

import os
import shlex
from math import comb
from pathlib import Path
from typing import Annotated, Any, Final, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from eventcore import BadInput, Settings, load_game
from eventcore.log.records import ChanceMode, UndoPolicy
from eventcore.play.players import Entrant, parse_entrants
from eventcore.play.registry import GAMES
from eventcore.rules.game import AnyGame
from eventcore.rules.settings import convert, read_components, read_toml
from eventcore.text import did_you_mean

MAX_ENTRANTS: Final = 256
MAX_TABLES: Final = 40_000
"""In one pass of a round robin or a gauntlet."""

Elo = Annotated[float, Meta(ge=-1000, le=1000)]
Risk = Annotated[float, Meta(gt=0, lt=0.5)]


class Sprt(Settings, frozen=True):
    elo0: Elo
    elo1: Elo
    alpha: Risk = 0.05
    beta: Risk = 0.05

    def __post_init__(self) -> None:
        if self.elo0 >= self.elo1:
            raise ValueError("elo1 must be greater than elo0")


class File(Settings, frozen=True):
    game: str
    entrants: Annotated[list[str], Meta(min_length=2, max_length=MAX_ENTRANTS)]
    format: Literal["round-robin", "gauntlet", "swiss"] = "round-robin"
    name: Annotated[str, Meta(max_length=200)] = ""
    seed: str | int = "tournament"
    seats: int | None = None
    repeats: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None
    rounds: Annotated[int, Meta(ge=1, le=1_000)] | None = None
    chance: ChanceMode = "seeded"
    undo: UndoPolicy = "safe"
    hints: bool = True
    components: str | None = None
    options: dict[str, Any] = {}
    tags: dict[str, str] = {}
    withdrawn: list[str] = []
    sprt: Sprt | None = None

    def __post_init__(self) -> None:
        if self.format == "swiss" and (self.repeats or not self.rounds):
            raise ValueError("rounds: a Swiss tournament needs a number of them, and no repeats")
        if self.format != "swiss" and self.rounds:
            raise ValueError(
                "rounds: only Swiss has a number of them; repeats plays a schedule again"
            )
        if self.sprt and not self.repeats:
            raise ValueError("sprt: it needs a cap; set repeats to the most pairs of games to play")


class Plan(Struct, frozen=True):
    file: File
    game: AnyGame
    entrants: dict[str, Entrant]

    @property
    def has_people(self) -> bool:
        return any(entrant.player.kind == "person" for entrant in self.entrants.values())


def read_plan(path: Path) -> Plan:
    file = convert(_in_lower_case(read_toml(path), path), File, str(path))
    try:
        kind = GAMES[file.game]
        box = read_components(kind, path.parent / file.components) if file.components else None
        game = load_game(file.game, file.seats, file.options, box)
        entrants = [_beside(path.parent, each) for each in parse_entrants(file.entrants)]
        plan = Plan(file, game, {entrant.player.name: entrant for entrant in entrants})
        _check(plan)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    return plan


def _in_lower_case(values: dict[str, Any], path: Path) -> dict[str, Any]:
    """Keys and fixed words may be in any case. Names, tags and the seed are as written."""
    tidied = {}
    for key, value in values.items():
        if (key := key.strip().lower()) in tidied:
            raise BadInput(f"{path}: {key}: it is given twice")
        if key in ("game", "format", "chance", "undo") and isinstance(value, str):
            value = "-".join(value.lower().replace("_", " ").split())
        elif key in ("options", "sprt") and isinstance(value, dict):
            value = _in_lower_case(value, path)
        tidied[key] = value
    return tidied


def _beside(folder: Path, entrant: Entrant) -> Entrant:
    """A command may name files beside the tournament file, wherever it is run from."""
    if not entrant.command:
        return entrant
    words = [
        str((folder / word).absolute()) if os.path.isfile(folder / word) else word  # noqa: PTH113 - Path.is_file raises on a long word.
        for word in shlex.split(entrant.command)
    ]
    return replace(entrant, command=shlex.join(words))


def _check(plan: Plan) -> None:
    file, seats, count = plan.file, len(plan.game.seats), len(plan.entrants)
    if seats < 2 or count < seats:
        raise BadInput(f"entrants: {count} cannot fill tables of {seats}")
    tables = comb(count - 1, seats - 1) if file.format == "gauntlet" else comb(count, seats)
    if file.format != "swiss" and tables > MAX_TABLES:
        raise BadInput(
            f"entrants: {tables:,} tables are past the limit of {MAX_TABLES:,}; use swiss"
        )
    for name in file.withdrawn:
        if name not in plan.entrants:
            raise BadInput(
                f"withdrawn: no entrant is called '{name}'; {did_you_mean(name, [*plan.entrants])}"
            )
    if file.sprt and (count != 2 or plan.has_people or plan.game.cooperative):
        raise BadInput("sprt: it is for a match of two bots against each other")
    if file.chance == "manual" and not plan.has_people:
        raise BadInput("chance: manual needs people to type the draws")
