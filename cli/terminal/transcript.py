"""A whole game as text."""

from collections.abc import Iterator

import msgspec
from rich.text import Text

from cli.catalogue import _
from cli.terminal.board import board_to_read, record_line
from eventcore import History, load_game, shell
from eventcore.log.abandoned import abandoned_lines
from eventcore.log.records import MoveRecord, Undo
from eventcore.present import narration
from eventcore.rules.settings import boxes
from eventcore.safe_text import printable
from replays.debug.diff import change


class Teller:
    """What there is to say about each position."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.remarks = narration.remarks(history)
        self.undone: dict[int, list[tuple[int, list[MoveRecord]]]] = {}
        """Each abandoned line with its number, by the standing move that it goes on from."""
        for number, line in enumerate(abandoned_lines(history), 1):
            self.undone.setdefault(line[0].n - 1, []).append((number, line))
        self._remarks_at = narration.remarks_by_position(history)
        self._corrections = [
            each for each in history.records if isinstance(each, Undo) and each.reason
        ]

    def lines(self, n: int, *, undone: bool, changes: bool) -> Iterator[Text]:
        history = self.history
        if n:
            yield record_line(history, history.moves[n - 1])
        elif history.header.setup:
            yield Text(narration.told(history, history.setup_events))
        yield from self.remarks_on(n, undone=undone, changes=changes)

    def remarks_on(self, n: int, *, undone: bool, changes: bool) -> Iterator[Text]:
        """All that follows the line of move `n` itself."""
        history = self.history
        for each in change(history, n) if changes else ():
            yield Text(printable(f"       {each.field}: {each.first} -> {each.second}"), "cyan")
        for remark in self.remarks.get(n, ()):
            yield Text.assemble(record_line(history, remark), style="yellow")
        for undo in self._corrections:
            if undo.to == history.hash_at(n):
                told = _("An organiser corrected the next move: {reason}", reason=undo.reason)
                yield Text(printable(f"     {told}"), "yellow")
        for number, line in self.undone.get(n, ()) if undone else ():
            yield Text("     " + _("Abandoned line {number}:", number=number), "bold magenta")
            for move in line:
                yield Text.assemble(
                    "     ", _("undone:"), record_line(history, move), style="magenta"
                )
                for remark in self._remarks_at.get(move.hash, ()):
                    yield Text.assemble("       ", record_line(history, remark), style="yellow")
        is_one_side = history.game.has_secrets and history.header.side is not None
        if undone and is_one_side and n == len(history.moves):
            told = _(
                "Abandoned lines may show secrets. To see them, use the original log and add --all."
            )
            yield Text(f"     {told}", "magenta")


def transcript(history: History, at: int, *, undone: bool, changes: bool) -> Iterator[Text]:
    teller, last = Teller(history), len(history.moves)
    for n in range(at, last + 1):
        yield from teller.lines(n, undone=undone, changes=changes)
    yield board_to_read(history)
    yield Text(narration.standing(history, last), "bold")


def move_list(history: History) -> Iterator[str]:
    """One canonical move a line, under a comment with the command that plays them again."""
    header = history.header
    command = ["eventcore", "play", header.game, "--chance", "manual"]
    for seat in history.game.seats:
        command += ["-p", f"P{seat}"]
    usual = load_game(header.game)
    for key, value in msgspec.to_builtins(history.game.options).items():
        if value != getattr(usual.options, key, None):
            command += ["--option", f"{key}={str(value).lower() if type(value) is bool else value}"]
    standard, box = msgspec.json.decode(
        msgspec.json.encode([usual.components, history.game.components])
    )
    for path in boxes.differences(standard, box):
        command += ["--set", boxes.as_typed(box, path)]
    yield f"# {shell.join(command)}"
    for move in history.moves:
        is_in_turn = (history.game.to_move(history.state_at(move.n - 1)) or "chance") == move.by
        yield move.move if is_in_turn else f"{move.by}: {move.move}"
