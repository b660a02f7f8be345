"""Stands in for a game that is played at a real table, and of which only results are kept."""

from collections.abc import Sequence
from functools import cache

from eventcore.errors import BadInput, Refusal
from eventcore.log.history import History
from eventcore.rules.game import AnyGame, Game
from eventcore.rules.values import MAX_SEATS, Event, Move, Settings, State
from eventcore.translation import _


class NotInstalled(Game[State]):
    seat_counts = range(1, MAX_SEATS + 1)
    event_types = ()

    def all_moves(self) -> Sequence[Move]:
        return ()

    def empty_table(self) -> State:
        return State()

    def to_move(self, state: State) -> int:
        return 1

    def legal(self, state: State) -> Sequence[Move]:
        return ()

    def decide(self, state: State, move: Move) -> Sequence[Event]:
        raise Refusal("not-installed", _("it has no moves"))

    def evolve(self, state: State, event: Event) -> State:
        return state


def not_installed(title: str, players: int) -> AnyGame:
    return _kind(title)(players, Settings(), Settings())


@cache
def _kind(title: str) -> type[NotInstalled]:
    return type("NotInstalled", (NotInstalled,), {"name": title})


def require_installed(history: History) -> None:
    if not history.header.installed:
        raise BadInput(
            _(
                "{game} is played at a real table, and its log takes only `eventcore result`",
                game=history.header.game,
            )
        )
