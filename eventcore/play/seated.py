"""The bots at a table: made at their first turn, shown their own side, and held to the rules."""

from collections.abc import Callable, Mapping, Sequence

from eventcore.bots.protocol import Bot, Turn
from eventcore.errors import Forfeit
from eventcore.log.crash import Blame, Crashed
from eventcore.log.history import History
from eventcore.log.records import Player
from eventcore.play.players import Entrant, make_bot
from eventcore.rules.chance import bot_luck
from eventcore.rules.notation import own_move
from eventcore.rules.rules import has_parser
from eventcore.rules.values import Move, unchecked_text


class SeatedBots:
    def __init__(self, commands: Mapping[str, str]) -> None:
        """`commands` gives each external bot's command by its player's name, when it is needed."""
        self._commands = commands
        self._bots: dict[int, Bot] = {}
        self._built_in: set[int] = set()
        """Their bots remember nothing, so they need not be asked when there is no choice."""

    def ask(
        self,
        seen: History,
        seat: int,
        legal: Sequence[Move],
        seed: str,
        on_crash: Callable[[Crashed], object],
    ) -> Move:
        """One of `legal`, from the side that the seat has `seen`. Raises `Forfeit` or `Crashed`."""
        if seat in self._built_in and len(legal) == 1:
            return legal[0]
        game, player = seen.game, seen.header.players[seat - 1]
        bot = self._bots[seat] if seat in self._bots else self._seat(seat, player)
        # The engine's own bots change nothing, and a copy at every turn makes a long game crawl.
        is_own = seat in self._built_in or player.kind == "exec"
        moves = seen.moves if is_own else seen.moves.copy()
        luck = bot_luck(seed, seat, len(moves) + 1)
        turn = Turn(game, seen.state, seat, safe_to_hand_out(legal), moves, luck)
        try:
            move = bot.choose(turn)
        except Exception:
            with Blame("bot", player, on_crash):
                raise
        if not has_parser(game):
            try:
                return legal[legal.index(move)]
            except ValueError:
                pass
        elif move in legal and (known := own_move(game, legal, move)):
            return known
        raise Forfeit(f"it chose the illegal move '{unchecked_text(move)}'")

    def _seat(self, seat: int, player: Player) -> Bot:
        bot = self._bots[seat] = make_bot(Entrant(player, self._commands.get(player.name)))
        if type(bot).__module__.startswith("eventcore.bots.builtin."):
            self._built_in.add(seat)
        return bot

    def close(self) -> None:
        while self._bots:
            self._bots.popitem()[1].close()


def safe_to_hand_out(legal: Sequence[Move]) -> Sequence[Move]:
    """A list is copied, because the game may keep it."""
    return legal[:] if isinstance(legal, list) else legal
