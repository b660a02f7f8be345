"""The queries. Each is a file in this folder."""

from pathlib import Path

FOLDER = Path(__file__).parent


def query(name: str) -> str:
    return (FOLDER / f"{name}.sql").read_text(encoding="utf-8")


def literal(text: str) -> str:
    """For the statements that take no parameters."""
    return "'" + text.replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def schema_of(game: str) -> str:
    return identifier(game.replace("-", "_"))
