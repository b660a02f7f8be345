"""Why a Swiss round has a rematch, or gives the bye to somebody whose turn it is not."""

from collections.abc import Mapping
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from analytics.catalogue import _
from eventcore.translation import all_of

Why = Literal[
    "by hand", "few left", "no table", "rematch", "met all", "no way", "none found",
    "all had one", "all rested",
]  # fmt: skip


class _Fault(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    """The player that the reason is about."""
    why: Why
    some_by_hand: bool

    def _reason(self) -> str:
        # The rest of a round is paired around any tables that were seated by hand.
        rest = " " + _("not seated by hand") if self.some_by_hand else ""
        match self.why:
            case "by hand":
                return _("they were seated by hand")
            case "few left":
                return _("{name} has too few new opponents left to fill a table", name=self.name)
            case "no table":
                return _("too few players are left for a table")
            case "rematch":
                return _("giving the bye to anybody with a better claim would force a rematch")
            case "met all":
                return _(
                    "{name} has already met every other player{rest}", name=self.name, rest=rest
                )
            case "no way":
                return _("there is no way to give every player{rest} a new opponent", rest=rest)
            case "none found":
                return _(
                    "no way was found to give every player{rest} only new opponents", rest=rest
                )
            case "all had one":
                return _("every other player{rest} has had one too", rest=rest)
            case "all rested":
                return _(
                    "every other player{rest} has had a bye or a free point, or missed a game",
                    rest=rest,
                )

    def renamed(self, names: Mapping[str, str]) -> Self:
        return replace(self, name=names.get(self.name, self.name))


class Rematch(_Fault, frozen=True, tag="rematch"):
    pairs: tuple[tuple[str, str], ...]

    def __str__(self) -> str:
        first, *others = map(all_of, self.pairs)
        if not others:
            return _("{pair} meet again, because {why}.", pair=first, why=self._reason())
        return _(
            "{pair} meet again (as do {others}), because {why}.",
            pair=first,
            others="; ".join(others),
            why=self._reason(),
        )

    def renamed(self, names: Mapping[str, str]) -> Self:
        pairs = tuple((names.get(a, a), names.get(b, b)) for a, b in self.pairs)
        return replace(super().renamed(names), pairs=pairs)


class UndueBye(_Fault, frozen=True, tag="undue-bye"):
    is_another: bool

    def __str__(self) -> str:
        if self.is_another:
            return _("{name} has another bye, because {why}.", name=self.name, why=self._reason())
        return _(
            "{name} has a bye after a missed game or a free point, because {why}.",
            name=self.name,
            why=self._reason(),
        )
