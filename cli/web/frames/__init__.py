"""Draws and words the frames that a viewer is sent, from their own side of the game alone."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Final

from msgspec.structs import replace

from cli.shared.protocol import (
    Action,
    Frame,
    Link,
    MoveNote,
    OpenQuestion,
    SeatedPlayer,
    StoryTurn,
)
from cli.web.frames import asking, copies, steps
from cli.web.limits import MAX_NOTES
from cli.web.links import HOST, WATCH
from cli.web.rights import may_change
from cli.web.table import ServedTable, Viewer
from cli.web.tables import Tables
from eventcore import SPECTATOR, History
from eventcore.log.records import Hint, Remark
from eventcore.log.reports import notes_for
from eventcore.log.sides import Numbering, holds_secrets, seen_line
from eventcore.log.undo import can_undo
from eventcore.play.handover import takes_a_stand_in
from eventcore.play.turns import is_person, program_to_move, waiting
from eventcore.present import narration
from eventcore.present.svg import colour_of
from eventcore.present.tips import tips_for
from eventcore.rules.teams import team_numbers

MOST_STEPS: Final = 40
"""If more told moves than this are new to a viewer, only the last ones are sent."""
MOST_NEWS: Final = 200


class Frames:
    """One viewer's frames. It remembers the last, so that the next has only the new steps."""

    def __init__(self, viewer: Viewer, table: ServedTable, tables: Tables) -> None:
        self.viewer, self.table, self.tables = viewer, table, tables
        self._shown: str | None = None
        """The hash, in the whole game, of the last move that was sent."""
        self._side: int | None = None
        self._before: History | None = None
        """The whole game as it was at the last frame."""
        self._news: tuple[Frame, int] | None = None
        """The last frame without its story, and how many remarks the log had then."""

    def next(self) -> Frame | None:
        """None if a game with secrets has no news, since frames would count the unseen moves."""
        whole = self.table.live.history
        frame, before = self._frame(whole), self._news
        if holds_secrets(whole):
            remarks = sum(isinstance(record, Remark) for record in whole.records)
            self._news = replace(frame, steps=[], earlier=None, turns=[], taken_back=""), remarks
            return None if self._news == before and not frame.taken_back else frame
        self._news = None
        return frame

    def _frame(self, whole: History) -> Frame:
        viewer, table = self.viewer, self.table
        now = viewer.situation(whole)
        seen, shown = now.history, viewer.numbering(whole)
        first, last = self._first_new(whole, seen, shown), shown.last
        mover, legal = (None, ()) if table.is_void else (now.mover, now.legal)
        known = [whole.hash_at(shown.in_whole(n)) for n in (max(first - 1, 0), first)]
        follows_on = self._shown in known and self._side == seen.header.side
        # A bot that takes a seat over changes the board that the viewer already has.
        follows_on &= not self._before or self._before.players == whole.players
        self._shown, self._side = whole.hash_at(shown.in_whole(last)), seen.header.side
        known_story = None if follows_on else steps.story_before(seen, first)
        new_turns = steps.turns_from(seen, first)
        old_turns = known_story.turns if known_story else ()
        turns = [*(each for each in old_turns if each.first < new_turns[0].first), *new_turns]
        return Frame(
            position=table.token(whole, last, shown),
            steps=[steps.step(seen, n, viewer.seat) for n in range(first, last + 1)],
            earlier=known_story.earlier if known_story else None,
            turns=turns,
            since=_since(seen, viewer.seat or mover, turns),
            notes=_notes(whole, seen, shown),
            is_over=bool(whole.result),
            is_declared=bool(whole.declared),
            is_void=table.is_void,
            standing=narration.standing(seen, len(seen.moves)),
            players=_players(whole, viewer),
            mover=mover,
            legal=steps.described(seen, seen.state, legal),
            legal_count=len(legal),
            hinted=_hinted(whole, mover),
            tips=tips_for(seen, mover) if mover else {},
            can=[] if table.is_void or viewer.role == WATCH else self._can(whole, seen, mover),
            question=self._question(whole),
            taken_back=self._taken_back(whole),
            trouble=type(table.trouble).__name__ if table.trouble else None,
            links=self._links() if viewer.is_host else [],
            copies=copies.on_offer(self.tables.links, table.place, viewer.role, whole),
        )

    def _first_new(self, whole: History, seen: History, shown: Numbering) -> int:
        """The first move that the viewer has yet to be sent, or else the last one."""
        n = whole.number_of(self._shown) if self._shown else None
        if n is None:
            return shown.last
        first = min(shown.last, shown.on_side(n) + 1)
        if shown.last - first <= MOST_STEPS:
            return first
        return max(first, narration.story_start(seen, MOST_STEPS, shown.last))

    def _can(self, whole: History, seen: History, mover: int | None) -> list[Action]:
        # What can be undone in the whole game changes with the moves that a player did not see.
        known = whole if self.viewer.is_host else seen
        undone = whole.redoable[1] if whole.redoable else ()
        if undone and known is not whole:
            undone = seen_line(whole, undone, self.viewer.seat or SPECTATOR)
        is_over, is_paused = bool(whole.result), self.table.live.is_held and mover is None
        is_open = may_change(self.viewer, whole)
        seat = self.viewer.seat or mover
        may_resign = not is_over and bool(seat) and is_person(whole, seat or 0)
        can: dict[Action, bool] = {
            "undo": is_open and can_undo(known),
            "redo": is_open and bool(undone) and not whole.declared,
            "amend": is_open and whole.header.undo != "off" and not whole.declared,
            "resume": is_paused and program_to_move(whole) is not None,
            "hint": bool(mover) and whole.header.hints,
            "note": True,
            "resign": may_resign,
            "hand-over": may_resign and takes_a_stand_in(whole),
            "rematch": is_over and not (whole.header.tournament or self.table.place.trial),
            "look": self.viewer.is_host and holds_secrets(whole),
        }
        return [action for action, is_possible in can.items() if is_possible]

    def _question(self, whole: History) -> OpenQuestion | None:
        question = self.table.question
        if not question or not question.is_open(whole):
            return None
        return asking.open_question(question, whole, self.viewer)

    def _taken_back(self, whole: History) -> str:
        before, self._before = self._before, whole
        if before and before.last_hash == whole.last_hash:
            return ""
        if not whole.redoable and (not before or all(map(whole.stands, before.moves[-1:]))):
            return ""
        by = self.table.changer(whole, self.viewer)
        return asking.changed(before, whole, self.viewer.seat or SPECTATOR, by)

    def _links(self) -> list[Link]:
        place = self.table.place
        return [Link(role, self.tables.link(place, role)) for role in place.keys if role != HOST]


def _hinted(whole: History, mover: int | None) -> list[str]:
    for record in takewhile(lambda each: isinstance(each, Remark), reversed(whole.records)):
        if type(record) is Hint and (record.seat, record.at) == (mover, whole.position):
            return [*record.moves]
    return []


def _since(seen: History, seat: int | None, turns: Sequence[StoryTurn]) -> int:
    """A seat's news starts at its own last move, and anybody else's with the last turn."""
    if not (seat and turns):
        return turns[-1].first if turns else 1
    recent = seen.moves[-MOST_NEWS:]
    own = (move.n for move in reversed(recent) if move.by == seat and move.how == "typed")
    return next(own, recent[0].n)


def _notes(whole: History, seen: History, shown: Numbering) -> list[MoveNote]:
    notes = [
        MoveNote(shown.on_side(n), note.text)
        for note in notes_for(whole, seen.header.side)[-MAX_NOTES:]
        if (n := whole.number_of(note.at)) is not None
    ]
    for n, record in whole.handovers:
        notes.append(MoveNote(shown.on_side(n), narration.remark(whole, record), is_news=True))
    return notes


def _players(whole: History, viewer: Viewer) -> list[SeatedPlayer]:
    due, teams = waiting(whole), dict(enumerate(team_numbers(whole.teams), 1))
    return [
        SeatedPlayer(
            seat,
            name,
            colour_of(seat),
            is_person=is_person(whole, seat),
            is_waiting=seat in due,
            has_won=bool(whole.result and seat in whole.result.winners),
            is_you=seat == viewer.seat,
            team=teams.get(seat),
        )
        for seat, name in whole.names.items()
    ]
