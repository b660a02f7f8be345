"""A game that is due to be played, and playing it with nobody watching."""

from collections.abc import Sequence
from contextvars import ContextVar
from pathlib import Path
from typing import Any, Final

import msgspec
from msgspec import Struct

from analytics.catalogue import _
from eventcore import Crashed, Endless, History, Match, __version__, load_game
from eventcore.log.forfeits import Raised
from eventcore.log.remarks import give_up
from eventcore.play import endless
from eventcore.play.not_installed import not_installed
from eventcore.play.players import Entrant
from eventcore.rules import chance
from eventcore.rules.game import AnyGame
from eventcore.translation import in_english


class Fixture(Struct, frozen=True):
    """All that another machine needs to play one game. `header` goes to `new_header`."""

    game: str
    options: dict[str, Any]
    components: dict[str, Any]
    entrants: Sequence[Entrant]
    header: dict[str, Any]

    @classmethod
    def of(cls, game: AnyGame, entrants: Sequence[Entrant], **header: Any) -> "Fixture":
        options, components = msgspec.to_builtins([game.options, game.components])
        return cls(game.name, options, components, entrants, header)

    def fingerprint(self, set_up: tuple[Any, Any] | None = None, engine: str = __version__) -> str:
        """An id from the set-up, the seed and the versions. They may be given as a log has them."""
        options, components = set_up or (self.options, self.components)
        players = [entrant.player for entrant in self.entrants]
        parts = [self.game, options, components, players, self.header, self.rules().rules_version]
        return digest(msgspec.json.encode(parts, order="sorted").decode(), engine)

    def rules(self) -> AnyGame:
        if not self.header.get("installed", True):
            return not_installed(self.game, len(self.entrants))
        return load_game(self.game, len(self.entrants), self.options, self.components)

    def match(self) -> Match:
        return Match.seat(self.rules(), self.entrants, **self.header)


class FalseStart(Struct, frozen=True):
    """A forfeit by a bot that had yet to move, which may be the machine's fault."""

    fixture: Fixture
    entrant: Entrant
    reason: str

    @classmethod
    def of(cls, fixture: Fixture, history: History) -> "FalseStart | None":
        declared = history.declared
        if not (declared and declared.seat) or any(m.by == declared.seat for m in history.moves):
            return None
        return cls(fixture, fixture.entrants[declared.seat - 1], declared.reason)


false_starts: Final[ContextVar[list[FalseStart]]] = ContextVar("false_starts")
"""If a caller sets this to a list, `play_out` adds each false start to it."""


def digest(seed: str, *purpose: str | int) -> str:
    return f"{chance.derive(seed, *purpose):064x}"[:32]


def was_stopped(history: History) -> bool:
    """Whether `play_out` stopped the game at the limit of moves."""
    return not history.result and len(history.moves) >= endless.MAX_MOVES


def stopped(game: str, place: Path) -> Endless:
    """The error for a game that never ended.

    It stops the run, because such logs are large and many more may follow.
    """
    return Endless(
        _(
            "{game} was stopped, because it is not over after {moves:,} moves; its "
            "rules may need a limit on turns. It is saved in {place}, and the same "
            "command goes on after it",
            game=game,
            moves=endless.MAX_MOVES,
            place=place,
        )
    )


def play_out(fixture: Fixture) -> History:
    """Plays until the end, a person's move or the limit of moves. A bot that crashes forfeits.

    If the rules crash, the game stays unfinished, with the crash on record.
    """
    with fixture.match() as match:
        try:
            match.advance()
        except Endless:
            pass  # `was_stopped` tells the caller.
        except Crashed as crashed:
            if crashed.stage == "bot" and (seat := match.to_move):
                crash = crashed.record(match.game, "")
                reason = Raised(f"{crash.error}: {crash.message}")
                give_up(match.history, [seat], "forfeit", in_english(reason))
    if false_start := FalseStart.of(fixture, match.history):
        false_starts.get([]).append(false_start)
    return match.history
