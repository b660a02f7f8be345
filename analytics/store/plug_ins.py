"""What the store takes from each installed game: its SQL, and when it has changed."""

import logging
import re
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from analytics.catalogue import _
from analytics.store.inserting import insert
from analytics.store.sql import literal, schema_of
from eventcore import BadInput, load_game
from eventcore.play.registry import GAMES
from eventcore.rules.game import AnyGame
from eventcore.rules.settings.reading import keys_of
from eventcore.rules.teams import Teams

log = logging.getLogger(__name__)


def sql_of(game: type[AnyGame], path: Path) -> str:
    """A variant inherits its parent's SQL, which then speaks of the variant."""
    text = path.read_text(encoding="utf-8")
    for parent in game.__mro__[1:]:
        if name := vars(parent).get("name"):
            text = text.replace(literal(name), literal(game.name))
            schema = re.escape(name.replace("-", "_"))
            text = re.sub(rf'(?<![\w."])"?{schema}"?(?=\.\w)', schema_of(game.name), text)
    return text


def add_views(db: DuckDBPyConnection) -> list[str]:
    """Gives each game's views a schema of its own, and lists the games that have one."""
    games = []
    for name in GAMES.names():
        try:
            if (views := GAMES[name].folder() / "sql" / "views.sql").is_file():
                db.execute(f"CREATE SCHEMA {schema_of(name)}")
                db.execute(f"SET search_path = {literal(schema_of(name) + ',main')}")
                db.execute(sql_of(GAMES[name], views))
                games.append(name)
        except (BadInput, duckdb.Error) as error:
            log.warning(_("the views of {game} are left out: {error}", game=name, error=error))
    return games


def remember(db: DuckDBPyConnection) -> None:
    db.execute("DELETE FROM store.plug_ins")
    games = db.execute("SELECT DISTINCT game FROM store.copies").fetchall()
    insert(db, "plug_ins", [{"game": game, "stamp": _stamp(game)} for (game,) in games])


def changed(db: DuckDBPyConnection) -> list[str]:
    """The games that are no longer as they were when their logs were read."""
    known = db.execute("SELECT game, stamp FROM store.plug_ins").fetchall()
    return [game for game, stamp in known if _stamp(game) != stamp]


def _stamp(name: str) -> str:
    try:
        game = GAMES[name]
    except BadInput:
        return ""
    types = [game.options_type, game.components_type, *game.event_types]
    shapes = [(each.__name__, keys_of(each)) for each in types]
    files = sorted([*game.folder().glob("components.toml"), *game.folder().glob("sql/*.sql")])
    hooks = (game.read_older, game.read_older_set_up, game.older_text)
    readings = [each.__code__.co_code for each in hooks]
    parts = [game.rules_version, shapes, readings, [path.read_bytes() for path in files]]
    return sha256(repr([*parts, *_teams(game)]).encode()).hexdigest()


def _teams(game: type[AnyGame]) -> Iterator[Teams]:
    """The teams at each size of table. A game may gain them without a new version of its rules."""
    for players in game.seat_counts:
        with suppress(Exception):  # Its logs say what is wrong, if anybody has played it so.
            yield load_game(game.name, players).teams
