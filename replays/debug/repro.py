"""Goes back to the position where something went wrong, and tries it again."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from eventcore.errors import BadInput
from eventcore.log.abandoned import standing_line
from eventcore.log.crash import Crashed
from eventcore.log.history import History
from eventcore.log.records import Crash, Header, MoveRecord, Note, Played, Record
from eventcore.play.verify import Divergence, first_divergence, kept_as_played
from eventcore.rules import chance
from eventcore.rules.at_once import AtOnce
from eventcore.testing import dry_run, named
from replays.catalogue import _
from replays.debug.missing import is_one_side

Status = Literal["recurs", "gone", "unreachable", "noted"]


class Case(Struct, frozen=True):
    """Something to reproduce: `move` was tried, or made, at the end of `line`."""

    subject: Header | Record
    line: History
    move: str | None
    divergence: Divergence | None = None
    recorded: Header | Record | None = None
    """The line of the log that a note or a divergence is about."""
    marked: Sequence[MoveRecord] = ()
    """The recorded moves from the end of `line` up to that record."""


class Finding(Struct, frozen=True):
    """What happens when a case is tried today. `obstacle` says why it cannot be reached."""

    status: Status
    crashed: Crashed | None = None
    obstacle: str = ""


def find_case(history: History, mark: Record | None = None) -> Case | None:
    """The case for a record: by default the last crash, else a divergence, else the last note."""
    mark = mark or _last(history, Crash)
    if not mark and (case := find_divergence(history)):
        return case
    mark = mark or _last(history, Note)
    return case_of(history, mark) if isinstance(mark, Crash | Note) else None


def find_divergence(history: History) -> Case | None:
    if not (divergence := first_divergence(history)):
        return None
    record = divergence.record
    marked = [record] if isinstance(record, Played) else []
    line = standing_line(divergence.before)
    move = next(iter(texts_after(line, marked)), None)
    return Case(record, line, move, divergence, record, marked)


def case_of(history: History, mark: Crash | Note) -> Case:
    then = history.first(history.records.index(mark))
    if (kept := kept_as_played(history)) > len(then.records):
        # The game went on as played later, so what led to the mark stands as it was played too.
        change = history.records[kept - 1]
        then.add(replace(change, at=then.position))
    n = then.number_of(mark.at) or 0
    if isinstance(mark, Crash):
        return Case(mark, standing_line(then, n), mark.move)
    if not n:
        return Case(mark, standing_line(then, 0), None, recorded=history.header)
    # Draws and formalities come before anybody can type a note, so it is meant for their cause too.
    formalities = {*map(str, history.game.formalities)}
    unchosen = [move.by == "chance" or move.move in formalities for move in then.moves[:n]]
    first = next((at for at in reversed(range(n)) if not unchosen[at]), n - 1)
    marked, line = then.moves[first:n], standing_line(then, first)
    return Case(mark, line, texts_after(line, marked)[0], None, marked[-1], marked)


def texts_after(line: History, moves: Sequence[MoveRecord]) -> list[str]:
    """Moves that follow some of `line`, each with its seat if it came out of seat order."""
    if not isinstance(line.game, AtOnce) or not moves:
        return [move.move for move in moves]
    state, texts = line.state_at(moves[0].n - 1), []
    for move in moves[:-1]:
        texts.append(named.text_of(line.game, state, move))
        state = line.game.fold(state, move.events)
    return [*texts, named.text_of(line.game, state, moves[-1])]


def as_played(line: History) -> list[Header | Record]:
    """The set-up and moves that stand although today's rules would not produce them."""
    excused: list[Divergence] = []
    if kept_as_played(line):
        first_divergence(line, excused)
    return [each.record for each in excused]


def whole_case(history: History) -> Case:
    """All the moves that stand, and the one after them if it crashed."""
    if divergence := first_divergence(standing_line(history)):
        raise BadInput(
            _("today's rules would not produce this log: {divergence}", divergence=divergence)
        )
    crash = _last(history, Crash)
    is_last = isinstance(crash, Crash) and crash.at == history.hash_at(len(history.moves))
    move = crash.move if is_last and isinstance(crash, Crash) else None
    return Case(history.header, standing_line(history), move)


def _last(history: History, kind: type[Crash | Note]) -> Record | None:
    return next((each for each in reversed(history.records) if isinstance(each, kind)), None)


def reproduce(case: Case) -> Finding:
    if case.divergence and case.divergence.kind == "newer rules":
        return Finding("unreachable", obstacle=case.divergence.reason)
    if case.divergence:
        return Finding("recurs", case.divergence.crashed)
    if is_one_side(case.line):
        obstacle = _("it is one side of a game with secrets; give the host's log as well")
        return Finding("unreachable", obstacle=obstacle)
    if divergence := first_divergence(case.line):
        return Finding("unreachable", divergence.crashed, str(divergence))
    return try_again(case)


def try_again(case: Case) -> Finding:
    """For a crash or a note in a position that today's rules are known to reach."""
    if not isinstance(case.subject, Crash):
        return Finding("noted")
    try:
        retry(case.subject, case.line, case.line.moves, case.line.state)
    except Crashed as crashed:
        return Finding("recurs", crashed)
    except BadInput as error:
        return Finding("unreachable", obstacle=str(error))
    return Finding("gone")


def retry(
    crash: Crash, history: History, moves: Sequence[MoveRecord], state: Any, *, told: int = 0
) -> None:
    """Repeats the action that crashed, after `moves`. The first `told` are already narrated."""
    game = history.game
    if crash.stage == "drawing":
        events = [event for move in moves[told:] for event in move.events]
        opening = () if told else history.setup_events
        dry_run.show(game, state, history.names, [*opening, *events], crash.language)
        show_sides(history, moves, crash.language)
    elif crash.stage == "bot":
        dry_run.think(game, state, moves, crash.bot, luck(history, state, len(moves)))
    elif crash.move is None or named.read(game, crash.move):
        dry_run.attempt(game, state, named.read(game, crash.move or ""))
    else:
        raise BadInput(_("this version has no move '{move}'", move=crash.move))


def show_sides(history: History, moves: Sequence[MoveRecord], language: str) -> None:
    if (game := history.game).has_secrets:
        events = [*history.setup_events, *(event for move in moves for event in move.events)]
        dry_run.show_sides(game, game.empty_table(), events, history.names, language)


def luck(history: History, state: Any, moves: int) -> int:
    return chance.bot_luck(history.header.seed, history.game.to_move(state), moves + 1)
