"""The bots at a table: made at their first turn, shown their own side, and held to the rules."""

import logging
from collections.abc import Mapping, Sequence

from eventcore.bots.protocol import Bot, Turn
from eventcore.errors import EventcoreError, Forfeit, NoWorld
from eventcore.log.crash import Crashed
from eventcore.log.forfeits import IllegalMove
from eventcore.log.history import History
from eventcore.log.records import Player
from eventcore.play.players import Entrant, make_bot
from eventcore.rules.chance import bot_luck
from eventcore.rules.notation import own_move
from eventcore.rules.values import Move, unchecked_text
from eventcore.translation import _

log = logging.getLogger(__name__)


class SeatedBots:
    def __init__(self, commands: Mapping[str, str]) -> None:
        """`commands` gives each external bot's command by its player's name, when it is needed."""
        self._commands = commands
        self._bots: dict[int, Bot] = {}
        self._built_in: set[int] = set()
        """The seats of our own bots. They remember nothing, so a forced move is not put to them."""

    def ask(
        self, player: Player, seen: History, seat: int, legal: Sequence[Move], seed: str
    ) -> Move:
        """One of `legal`, chosen from what the seat has `seen`. Raises `Forfeit` or `Crashed`."""
        if seat in self._built_in and len(legal) == 1:
            return legal[0]
        game = seen.game
        bot = self._bots[seat] if seat in self._bots else self._seat(seat, player)
        # The engine's own bots change nothing, and a copy at every turn makes a long game crawl.
        is_own = seat in self._built_in or player.kind == "exec"
        moves = seen.moves if is_own else seen.moves.copy()
        luck = bot_luck(seed, seat, len(moves) + 1)
        turn = Turn(game, seen.state, seat, safe_to_hand_out(legal), moves, luck)
        try:
            move = bot.choose(turn)
        except NoWorld as error:
            log.warning("%s", _("{name} moves at random: {why}", name=player.name, why=error))
            return turn.random().choice(legal)
        except (Forfeit, EventcoreError, Crashed):
            raise
        except Exception as error:
            raise Crashed("bot", error, bot=player) from error
        if not game.has_parser:
            try:
                return legal[legal.index(move)]
            except ValueError:
                pass
        elif move in legal and (known := own_move(game, legal, move)):
            return known
        raise Forfeit(IllegalMove(f"'{unchecked_text(move)}'"))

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
