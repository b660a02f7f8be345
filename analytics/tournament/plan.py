"""A tournament file, read and checked."""

import os
import re
import shlex
from pathlib import Path
from typing import Annotated, Any, Final

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from analytics.catalogue import _
from analytics.run.fixtures import digest
from analytics.tournament.terms import MAX_ENTRANTS, Entry, Keys, RoundNumber, Terms
from eventcore import BadInput, load_game, shell
from eventcore.play.naming import registered_name
from eventcore.play.not_installed import not_installed
from eventcore.play.players import MAX_NAME, Entrant, parse_entrants
from eventcore.play.registry import GAMES
from eventcore.rules.game import AnyGame
from eventcore.rules.settings.reading import convert, read_components, read_toml
from eventcore.rules.values import Seat
from eventcore.safe_text import did_you_mean, storable

_ALSO_CALLED: Final = {
    "buchholz-cut1": "buchholz-cut-1",
    "total-score": "score",
    "normalised": "normalized",
    "knock-out": "knockout",
    "eliminatoria": "knockout",
    "suizo": "swiss",
    "liga": "round-robin",
    "todos-contra-todos": "round-robin",
}


class File(Keys, frozen=True, kw_only=True):
    entrants: Annotated[list[str], Meta(min_length=2, max_length=MAX_ENTRANTS)]
    seats: Seat | None = None
    components: str | None = None
    absent: dict[str, list[RoundNumber] | RoundNumber] = {}
    renamed: dict[str, str] = {}


class Plan(Struct, frozen=True):
    """What a tournament file asks for.

    Players have their present names, and `renamed` maps each earlier name to the present one.
    """

    path: Path
    terms: Terms
    renamed: dict[str, str]
    commands: dict[str, str]
    """The commands of the external bots, which are never stored in a folder."""
    hashes: dict[str, set[str]]
    """The hashes under which each command may have been stored when its bot had another name."""


def read_plan(path: Path) -> Plan:
    return plan_of(read_toml(path), path)


def plan_of(values: dict[str, Any], path: Path) -> Plan:
    """Makes a plan from a file's keys. `decide` later checks that they make a valid tournament."""
    file = convert(_tidied(values, path), File, str(path))
    try:
        game, renamed = _game(file, path.parent), _renamed(file)
        entrants = _entrants(file, renamed, path.parent)
        terms = _terms(file, game, entrants).renamed(renamed)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    hashes = {}
    for text, name in zip(file.entrants, entrants, strict=True):
        if entrants[name].command:
            earlier = [old for old, new in renamed.items() if new == name]
            program = text[text.lower().find("exec:") :]
            hashes[name] = {digest(f"{each}={program}") for each in (name, *earlier)}
    commands = {name: each.command for name, each in entrants.items() if each.command}
    return Plan(path, terms, renamed, commands, hashes)


def rules_for(terms: Terms, seats: int) -> AnyGame:
    if not terms.installed:
        return not_installed(terms.game, seats)
    return load_game(terms.game, seats, terms.options, terms.components)


def _tidied(values: dict[str, Any], path: Path) -> dict[str, Any]:
    """Keys and fixed words may be in any case. Names, tags and the seed are as written."""
    tidied = {}
    for key, value in values.items():
        if (key := key.strip().lower()) in tidied:
            raise BadInput(_("{path}: {key}: it is given twice", path=path, key=key))
        if key in ("format", "chance", "undo", "model"):
            value = _word(value)
        elif key == "tiebreaks" and isinstance(value, list):
            value = [*map(_word, value)]
        elif key in ("options", "sprt", "points") and isinstance(value, dict):
            value = _tidied(value, path)
        tidied[key] = value
    for table in ("options", "sprt", "points", "tags", "absent", "renamed"):
        inside = tidied.get(table)
        for key in ("entrants", "withdrawn") if isinstance(inside, dict) else ():
            if key in (inside or ()):
                raise BadInput(
                    _(
                        "{path}: {key}: it comes after the line [{table}], so it is "
                        "read as part of that table; move it above that line",
                        path=path,
                        key=key,
                        table=table,
                    )
                )
    return tidied


def _word(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    word = re.sub(r"[\s_–-]+", "-", value.strip().lower())
    return _ALSO_CALLED.get(word, word)


def _game(file: File, folder: Path) -> AnyGame:
    if not file.installed:
        if file.options or file.components:
            raise BadInput(_("a game that is not installed has no options or components; use tags"))
        return not_installed(storable(file.game.strip(), "game", 200), file.seats or 2)
    name = registered_name(_word(file.game))
    if name not in GAMES.names():
        raise BadInput(
            _(
                "no game called '{game}' is installed; {hint} (if its tables are only to "
                "take results, add installed = false)",
                game=file.game,
                hint=did_you_mean(name, GAMES.names()),
            )
        )
    box = read_components(GAMES[name], folder / file.components) if file.components else None
    return load_game(name, file.seats, file.options, box)


def _renamed(file: File) -> dict[str, str]:
    """A name that was corrected twice leads to the last correction."""
    steps = {old.strip(): new.strip() for old, new in file.renamed.items() if old != new}
    renamed = {}
    for old, new in steps.items():
        seen = {old}
        while new in steps:
            if new in seen:
                raise BadInput(_("renamed: the new names of {old} go round in a circle", old=old))
            seen.add(new)
            new = steps[new]
        renamed[old] = new
    return renamed


def _entrants(file: File, renamed: dict[str, str], folder: Path) -> dict[str, Entrant]:
    entrants = {}
    for entrant in parse_entrants(file.entrants):
        name = renamed.get(entrant.player.name, entrant.player.name)
        if name in entrants:
            raise BadInput(_("renamed: two entrants would be called '{name}'", name=name))
        player = replace(entrant.player, name=storable(name, _("a player's name"), MAX_NAME))
        entrants[name] = _beside(folder, replace(entrant, player=player))
    return entrants


def _beside(folder: Path, entrant: Entrant) -> Entrant:
    """A command may name files beside the tournament file, wherever it is run from."""
    if not entrant.command:
        return entrant
    words = [
        str((folder / word).absolute()) if os.path.isfile(folder / word) else word  # noqa: PTH113 - Path.is_file raises on a long word.
        for word in shell.split(entrant.command)
    ]
    return replace(entrant, command=shlex.join(words))


def _terms(file: File, game: AnyGame, entrants: dict[str, Entrant]) -> Terms:
    keys = {key: getattr(file, key) for key in Keys.__struct_fields__}
    options, components = msgspec.json.decode(msgspec.json.encode([game.options, game.components]))
    seats = len(game.seats)
    smallest = min(seats, max(2, min(game.seat_counts)))
    if not smallest <= (file.fewest_seats or smallest) <= seats:
        raise BadInput(
            _("fewest_seats: it must be from {smallest} to {seats}", smallest=smallest, seats=seats)
        )
    keys |= {"game": game.name, "options": options, "fewest_seats": file.fewest_seats or smallest}
    return Terms(
        **keys,
        entrants=[
            Entry(entrant.player, digest(text) if entrant.command else None)
            for text, entrant in zip(file.entrants, entrants.values(), strict=True)
        ],
        seats=seats,
        components=components,
        cooperative=game.cooperative,
        absent={name: [n] if isinstance(n, int) else n for name, n in file.absent.items()},
    )
