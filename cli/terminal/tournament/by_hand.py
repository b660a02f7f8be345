"""A table as it is typed after `--table`."""

from collections.abc import Sequence

from cli.catalogue import _
from eventcore import BadInput
from eventcore.rules.notation import spelt_alike
from eventcore.safe_text import did_you_mean
from eventcore.translation import one_of


def table_of(text: str, entrants: Sequence[str]) -> tuple[str, ...]:
    """A name may hold a comma, so the longest run of parts that is a name is taken."""
    parts, names = text.split(","), []
    while parts:
        for length in range(len(parts), 0, -1):
            typed = ",".join(parts[:length]).strip()
            if name := _entrant(typed, entrants):
                break
        else:
            hint = did_you_mean(typed, [*entrants])
            raise BadInput(
                _("--table: no entrant is called '{name}'; {hint}", name=typed, hint=hint)
            )
        names.append(name)
        del parts[:length]
    return tuple(names)


def _entrant(typed: str, entrants: Sequence[str]) -> str | None:
    if typed in entrants:
        return typed
    alike = spelt_alike(_without_commas(typed), map(_without_commas, entrants))
    if len(found := [name for name in entrants if _without_commas(name) in alike]) > 1:
        raise BadInput(_("--table: '{name}' could be {names}", name=typed, names=one_of(found)))
    return next(iter(found), None)


def _without_commas(name: str) -> str:
    return " ".join(name.replace(",", " ").split())
