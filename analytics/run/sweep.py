"""The set-ups that `simulate --vary` plays: every combination of the values."""

from collections.abc import Mapping
from itertools import product
from math import prod
from typing import Final

import msgspec
from msgspec import inspect

from analytics.catalogue import _
from eventcore import BadInput, load_game
from eventcore.log.codec import canonical
from eventcore.rules.game import AnyGame
from eventcore.rules.settings.boxes import field_name, split_values
from eventcore.rules.settings.reading import changed, keys_of
from eventcore.safe_text import did_you_mean

MAX_SET_UPS: Final = 100


def sweep(game: AnyGame, varied: Mapping[str, str]) -> dict[str, AnyGame]:
    """Each set-up, checked, under a name such as `clouds=6, coop=true`."""
    values = {key: split_values(text) for key, text in varied.items()}
    for key, each in values.items():
        if not all(each):
            raise BadInput(_("--vary {key}: a value is missing; write it as KEY=A,B,C", key=key))
    if (count := prod(map(len, values.values()))) > MAX_SET_UPS:
        raise BadInput(
            _(
                "--vary: that is {count:,} set-ups, and the limit is {limit}",
                count=count,
                limit=MAX_SET_UPS,
            )
        )
    options = {key: name for key in values if (name := _option(game, key))}
    found: dict[bytes, tuple[str, AnyGame]] = {}
    for combination in product(*values.values()):
        chosen = dict(zip(values, combination, strict=True))
        label = ", ".join(f"{key}={value}" for key, value in chosen.items())
        try:
            rules = _set_up(game, chosen, options)
        except BadInput as error:
            raise BadInput(f"--vary {label}: {error}") from None
        if (settings := canonical([rules.options, rules.components])) in found:
            raise BadInput(
                _(
                    "--vary: {other} and {label} are the same set-up",
                    other=found[settings][0],
                    label=label,
                )
            )
        found[settings] = label, rules
    return dict(found.values())


def _option(game: AnyGame, key: str) -> str | None:
    """The option that `key` names, or None for a component. `options.KEY` settles a clash."""
    box, options = inspect.type_info(game.components_type), inspect.type_info(game.options_type)
    if field_name(box, key.partition(".")[0]):
        return None
    if name := field_name(options, key.removeprefix("options.")):
        return name
    known = [*keys_of(game.components_type), *keys_of(game.options_type)]
    hint = did_you_mean(key, known) if known else _("{game} has none", game=game.name)
    raise BadInput(_("--vary: '{key}' is not a component or an option; {hint}", key=key, hint=hint))


def _set_up(game: AnyGame, chosen: Mapping[str, str], names: Mapping[str, str]) -> AnyGame:
    options, box = msgspec.to_builtins([game.options, game.components])
    options |= {name: chosen[key] for key, name in names.items()}
    changes = {key: value for key, value in chosen.items() if key not in names}
    # Here a comma parts two values, so a list needs its brackets.
    box = changed(type(game), box, changes, "components", bare_lists=False)
    return load_game(game.name, len(game.seats), options, box)
