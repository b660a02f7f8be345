"""What may change in a tournament's file once it has begun, and plain words for what may not."""

from typing import Final

import msgspec
from msgspec.structs import replace

from analytics.catalogue import _
from analytics.tournament.plan import Plan
from analytics.tournament.saved import Changed, SavedTournament
from analytics.tournament.terms import Terms
from eventcore import BadInput
from eventcore.language import all_of
from eventcore.log.fields import differences
from eventcore.play.setup import load_stored
from eventcore.text import did_you_mean

FIXED: Final = (
    "game", "installed", "format", "name", "seed", "seeded", "seats", "replays", "chance", "undo",
    "hints", "options", "components", "tags", "sprt",
)  # fmt: skip


def change_in(plan: Plan, saved: SavedTournament, *, is_re_pairing: bool = False) -> Changed | None:
    """How the file differs from the folder, to hold from the next round. It refuses the rest."""
    renamed = _new_names(plan, saved)
    old, new, begun = as_today(saved.terms.renamed(renamed)), plan.terms, saved.last_round_begun()
    if not renamed and old == new:
        return None
    try:
        _check_fixed(old, new)
        _check_entrants(old, plan, saved)
        if new.format == "knockout" and {*new.names} != {*old.names} and begun > is_re_pairing:
            raise BadInput(
                _(
                    "entrants: a knockout takes no more once it is drawn, but for --re-pair "
                    "before the first round begins"
                )
            )
    except BadInput as error:
        raise BadInput(
            _(
                "{folder} has begun, so this cannot change: {error}",
                folder=saved.folder,
                error=error,
            )
        ) from None
    return Changed(begun + 1, new, renamed)


def as_today(terms: Terms) -> Terms:
    """An option or a component that the game has gained since is the same at its default."""
    if not terms.installed:
        return terms
    game = load_stored(terms.game, terms.seats, terms.options, terms.components)
    options, components = msgspec.json.decode(msgspec.json.encode([game.options, game.components]))
    return replace(terms, options=options, components=components)


def _new_names(plan: Plan, saved: SavedTournament) -> dict[str, str]:
    known, renamed = {*saved.terms.names}, dict[str, str]()
    for old, new in plan.renamed.items():
        if old not in known:
            if new not in known and old not in saved.renamed:
                hint = did_you_mean(old, saved.terms.names)
                raise BadInput(
                    _("renamed: no entrant was called '{old}'; {hint}", old=old, hint=hint)
                )
        elif new in known or new in renamed.values() or saved.renamed.get(new, old) != old:
            raise BadInput(
                _(
                    "renamed: {old} cannot be called '{new}', as another entrant is or was",
                    old=old,
                    new=new,
                )
            )
        else:
            renamed[old] = new
    return renamed


def _check_fixed(old: Terms, new: Terms) -> None:
    for key in FIXED:
        for each in differences(getattr(old, key), getattr(new, key), key):
            raise BadInput(
                _(
                    "{field} was {first} and is {second}. Change it back, or use another folder",
                    field=each.field,
                    first=each.first,
                    second=each.second,
                )
            )
    for key in ("rounds", "repeats"):
        if (getattr(new, key) or 1) < (before := getattr(old, key) or 1):
            raise BadInput(_("{key} was {before}, and may only grow", key=key, before=before))


def _check_entrants(old: Terms, plan: Plan, saved: SavedTournament) -> None:
    new = plan.terms
    entries = dict(zip(new.names, new.entrants, strict=True))
    # Those who were entered since the last round began can still be taken out.
    begun = saved.terms_of(saved.last_round_begun() or 1).renamed(plan.renamed).names
    if gone := [name for name in begun if name not in entries]:
        raise BadInput(
            _.plural(
                "entrants: {names} cannot be taken out. Name whoever has left in `withdrawn`, "
                'or correct a name with `renamed = {{ "{first}" = "..." }}`',
                "entrants: {names} cannot be taken out. Name whoever has left in `withdrawn`, "
                'or correct a name with `renamed = {{ "{first}" = "..." }}`',
                len(gone),
                names=all_of(gone),
                first=gone[0],
            )
        )
    for name, entry in zip(old.names, old.entrants, strict=True):
        now = entries.get(name, entry)
        is_same_command = entry.command == now.command or entry.command in plan.commands[name]
        if entry.player != now.player or not is_same_command:
            raise BadInput(
                _(
                    "entrants: {name} is no longer the same player; use a new name or another "
                    "folder",
                    name=name,
                )
            )
    for name in entries.keys() - {*old.names}:
        if name in saved.renamed:
            raise BadInput(
                _(
                    "entrants: '{name}' is what {other} was called; use another name",
                    name=name,
                    other=saved.renamed[name],
                )
            )
    if bool(old.people) != bool(new.people):
        raise BadInput(_("entrants: people cannot join bots alone, whose rounds are worth more"))
    if new.format == "gauntlet" and old.names[0] != new.names[0]:
        raise BadInput(
            _("entrants: {name} runs the gauntlet, and must stay first", name=old.names[0])
        )
