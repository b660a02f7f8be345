"""A bot in any language, spoken to in JSON Lines. docs/bots.md describes the protocol."""

from collections.abc import Iterator
from typing import Annotated, Any, Final

import msgspec
from msgspec import Meta, Struct

from eventcore import shell
from eventcore.bots.process import BotProcess
from eventcore.bots.protocol import Bot, Turn
from eventcore.errors import BadInput, Forfeit
from eventcore.log.forfeits import BadAnswer, IllegalMove
from eventcore.rules.notation import legal_fields
from eventcore.rules.values import Move, Settings
from eventcore.translation import _

PROTOCOL: Final = 1


class Patience(Settings, frozen=True):
    seconds: Annotated[float, Meta(gt=0, le=3600)] = 10
    startup: Annotated[float, Meta(ge=0, le=3600)] = 10
    """The extra seconds allowed for the first answer, since a bot cannot say when it is ready."""


class Answer(Struct):
    move: str


class ExternalBot(Bot):
    """Its process starts at its first turn, and serves one seat of one game."""

    name = "exec"
    settings_type = Patience
    settings: Patience

    def __init__(self, settings: Patience, command: str) -> None:
        super().__init__(settings)
        try:
            self._command = shell.split(command)
        except ValueError:
            text = _("exec:{command}: a quotation is not closed, or it ends in \\", command=command)
            raise BadInput(text) from None
        if "\0" in command or not self._command:
            raise BadInput(_("exec:{command}: that is no command", command=command))
        self._process: BotProcess | None = None
        self._told: list[str] = []

    def choose(self, turn: Turn) -> Move:
        question = msgspec.json.Encoder().encode_lines(list(self._messages(turn)))
        startup = 0 if self._process else self.settings.startup
        self._process = self._process or BotProcess(self._command)
        line = self._process.ask(question, self.settings.seconds, startup)
        try:
            text = msgspec.json.decode(line, type=Answer).move
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            start = line[:80].decode(errors="replace")
            raise Forfeit(BadAnswer(repr(start))) from None
        if (move := turn.game.moves_by_text.get(text)) is None:
            raise Forfeit(IllegalMove(repr(text[:80])))
        return move

    def _messages(self, turn: Turn) -> Iterator[dict[str, Any]]:
        game, moves = turn.game, turn.moves
        if not self._process:
            yield {
                "type": "start",
                "protocol": PROTOCOL,
                "game": game.name,
                "players": len(game.seats),
                "seat": turn.seat,
                **({"teams": game.teams} if game.teams else {}),
                "options": game.options,
                "components": game.components,
            }
        # After an undo, the news starts where the two lines of play part.
        while self._told and (
            len(self._told) > len(moves) or self._told[-1] != moves[len(self._told) - 1].hash
        ):
            self._told.pop()
        news = moves[len(self._told) :]
        self._told += [move.hash for move in news]
        yield {
            "type": "turn",
            "n": len(moves) + 1,
            "moves": [{"n": m.n, "by": m.by, "move": m.move, "events": m.events} for m in news],
            "state": game.view(turn.state),
            **legal_fields(game, turn.legal),
            "seconds": self.settings.seconds,
        }

    def close(self) -> None:
        if self._process:
            self._process.close()
            self._process = None
