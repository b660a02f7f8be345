"""The JSON Schema of a log's lines, generated from the types that read them."""

import re
from typing import Annotated, Any, Final, Literal

import msgspec

from eventcore.log.codec import HASH_LENGTH, event_type, record_type
from eventcore.log.records import FORMAT, Header
from eventcore.rules.game import AnyGame

_PUBLISHED_NAMES: Final = {"DeclaredResult": "Verdict", "TournamentPlace": "Pairing"}
"""The names of definitions are part of the format, because other schemas may refer to them."""


def schema(game: type[AnyGame]) -> dict[str, Any]:
    any_tuple: Any = tuple
    exactly: Any = Literal
    own_fields = [
        ("format", exactly[FORMAT]),
        ("game", exactly[game.name]),
        ("options", game.options_type),
        ("components", game.components_type),
        ("setup", any_tuple[event_type(game), ...]),
    ]
    header = msgspec.defstruct(
        "Header", own_fields, bases=(Header,), tag="header", frozen=True, kw_only=True
    )
    text = msgspec.json.encode(msgspec.json.schema(header | record_type(game))).decode()
    # A generic's name would spell out every event of the game.
    text = re.sub(r'Played[_\[][^"]*', "MoveRecord", text)
    for ours, published in _PUBLISHED_NAMES.items():
        text = text.replace(f'{ours}"', f'{published}"')
    found: dict[str, Any] = msgspec.json.decode(text)
    hash = msgspec.json.schema(Annotated[str, msgspec.Meta(pattern=f"^[0-9a-f]{{{HASH_LENGTH}}}$")])
    for definition in found["$defs"].values():
        if "hash" in definition.get("properties", ()):
            definition["properties"]["hash"] = hash
            definition["required"] = sorted({*definition["required"], "hash"})
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"One line of a log of {game.name}, format {FORMAT}",
        **found,
    }
