"""The bots at a table: made at their first turn, shown their own side, and held to the rules."""

from collections.abc import Callable, Mapping, Sequence

from eventcore.bots.protocol import Bot, Turn
from eventcore.errors import Forfeit
from eventcore.log.crash import Blame, Crashed
from eventcore.log.history import History
from eventcore.play.players import Entrant, make_bot
from eventcore.rules.notation import own_move
from eventcore.rules.values import Move, unchecked_text


class SeatedBots:
    def __init__(self, commands: Mapping[str, str]) -> None:
        """`commands` gives each external bot's command by its player's name, when it is needed."""
        self._commands = commands
        self._bots: dict[int, Bot] = {}

    def ask(
        self, seen: History, seat: int, luck: int, on_crash: Callable[[Crashed], object]
    ) -> Move:
        """A legal move, from the side that the seat has `seen`. Raises `Forfeit` or `Crashed`."""
        game, state, player = seen.game, seen.state, seen.header.players[seat - 1]
        legal = game.legal_for(state, seat)
        if seat not in self._bots:
            self._bots[seat] = make_bot(Entrant(player, self._commands.get(player.name)))
        bot = self._bots[seat]
        # The engine's own bots change nothing, and a copy at every turn makes a long game crawl.
        is_own = type(bot).__module__.startswith("eventcore.bots.")
        moves = seen.moves if is_own else seen.moves.copy()
        with Blame("bot", player, on_crash):
            move = bot.choose(Turn(game, state, seat, safe_to_hand_out(legal), moves, luck))
        if not game.has_parser:
            try:
                return legal[legal.index(move)]
            except ValueError:
                pass
        elif move in legal and (known := own_move(game, legal, move)):
            return known
        raise Forfeit(f"it chose the illegal move '{unchecked_text(move)}'")

    def close(self) -> None:
        while self._bots:
            self._bots.popitem()[1].close()


def safe_to_hand_out(legal: Sequence[Move]) -> Sequence[Move]:
    """A list is copied, because the game may keep it."""
    return legal[:] if isinstance(legal, list) else legal
