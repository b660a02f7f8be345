"""Why a filter let no game through."""

from collections.abc import Iterator
from textwrap import shorten
from typing import Final

from analytics.catalogue import _
from analytics.store import Store
from analytics.store.selection import Filter, lets_any_through
from eventcore.rules.notation import plain_words
from eventcore.safe_text import did_you_mean

LONGEST_ADVICE: Final = 200

_VALUES: Final = {
    "--game": "SELECT lower(game) FROM games",
    "-p": "SELECT name FROM seats",
    "--tag": "SELECT each.key || '=' || each.value FROM games, unnest(map_entries(tags)) t(each)",
    "--option": "SELECT lower(key || '=' || (value ->> '$')) FROM games, json_each(options)",
    "--seats": "SELECT players::VARCHAR FROM games",
    "--box": "SELECT box || ' (' || name || ')' FROM boxes",
}
"""What the games have for each flag."""


def unmet_conditions(store: Store, wanted: Filter) -> Iterator[str]:
    """A sentence for each that no game meets even by itself, as when it is mistyped."""
    for flag, value, alone in _conditions(wanted):
        if not lets_any_through(store, alone):
            said = _("no game passes {flag} {value}", flag=flag, value=value)
            if known := _values_of(store, flag):
                said += "; " + shorten(_advice(value, known), LONGEST_ADVICE)
            yield said


def _advice(value: str, known: list[str]) -> str:
    """By spelling alone, the nearest to `coop=true` would be `coop=false`."""
    key, equals, _rest = value.partition("=")
    fitting = [
        each
        for each in known
        if each.startswith(f"{key}=")
        or (not equals and {*plain_words(key)} <= {*plain_words(each)})
    ]
    return (
        _("choose from {known}", known=", ".join(fitting))
        if fitting
        else did_you_mean(value, known)
    )


def _conditions(wanted: Filter) -> Iterator[tuple[str, str, Filter]]:
    for field in ("game", "since", "until", "seats", "box"):
        if value := getattr(wanted, field):
            yield f"--{field}", str(value), Filter(**{field: value})
    for name in wanted.players:
        yield "-p", name, Filter(players=[name])
    for key, value in wanted.tags.items():
        yield "--tag", f"{key}={value}", Filter(tags={key: value})
    for key, value in wanted.options.items():
        yield "--option", f"{key}={value}", Filter(options={key: value})


def _values_of(store: Store, flag: str) -> list[str]:
    if flag not in _VALUES:
        return []
    found = store.rows(f"SELECT DISTINCT text FROM ({_VALUES[flag]}) t(text) ORDER BY text")
    return [row["text"] for row in found if row["text"]]
