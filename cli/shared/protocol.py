"""The messages on a table's WebSocket, as JSON. The server, the terminal and the pages use them.

A viewer sends a `ViewerRequest`, and is answered with `Done` or `Refused`. Whenever the table
changes, the server sends a `Frame`.
"""

from typing import Final, Literal

from msgspec import Struct

from eventcore.log.records import How

NO_SUCH_LINK: Final = 4404
CANNOT_OPEN: Final = 4409
TOO_MUCH: Final = 4429
"""Why the server closed a connection. After any other code, a client connects again."""
COME_AGAIN: Final = 1012

Action = Literal[
    "move", "undo", "redo", "forecast", "amend", "agree", "decline", "resume", "hint", "note",
    "resign", "hand-over", "rematch", "try", "look", "replace-link",
]  # fmt: skip
"""A `forecast` changes nothing. It is answered with what the same `amend` would do."""

Change = Literal["undo", "redo", "amend"]
"""The requests that other people may have to agree to."""


class ViewerRequest(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    do: Action
    position: str = ""
    """The `position` of the frame that the viewer was looking at."""
    text: str = ""
    """A move, a note, or the role whose link is to be replaced.

    For `hint`, `numbered` asks for the moves by their marks on the board, not as they are typed.
    For `agree` and `decline`, the `id` of the question that was read keeps the answer from
    counting for a later one.
    """
    seat: int | None = None
    """For `look`, the seat whose secrets to show."""
    n: int | None = None
    """A move, by the viewer's own numbers.

    `amend`, `forecast` and `try` put `text` in its place. `undo` goes back to the position after
    it, and `note` is about that position. Without it, they mean the last typed move and now.
    """


class Refused(Struct, frozen=True, tag="refused"):
    rule: str
    text: str


class Board(Struct, frozen=True):
    panels: list[str]
    """The board as SVG pictures."""
    text: str | None
    """The board as text, if the game has no pictures."""


class Step(Board, frozen=True):
    """Move `n`, and the board after it. Step 0 is the set-up."""

    n: int
    by: int | Literal["chance"] | None
    how: How | None
    told: str


class EarlierStep(Struct, frozen=True):
    n: int
    told: str


class StoryTurn(Struct, frozen=True):
    """The moves from `first` to `last`, in a line."""

    seat: int | None
    first: int
    last: int
    who: str
    summary: str


class MoveNote(Struct, frozen=True, omit_defaults=True):
    n: int
    text: str
    is_news: bool = False
    """Whether it tells of something that happened, as a resignation does, and nobody wrote it."""


class SeatedPlayer(Struct, frozen=True):
    seat: int
    name: str
    colour: str
    is_person: bool
    is_waiting: bool
    has_won: bool
    is_you: bool
    team: int | None = None


class LegalMove(Struct, frozen=True):
    move: str
    label: str
    help: str


class Offer(Struct, frozen=True):
    """Moves to choose from, as in a `Frame`, in a position that is not the present one."""

    board: Board
    legal: list[LegalMove]
    legal_count: int


class Done(Struct, frozen=True, tag="done", omit_defaults=True):
    text: str
    then: Offer | None = None
    """After a `forecast`, how the amended turn must go on for the later turns to be kept.

    The move that is chosen goes on a further line of the request's `text`.
    """
    address: str = ""
    """After a `try`, the viewer's link to the copy, without the server's name."""


class OpenQuestion(Struct, frozen=True):
    """The seat `asker` wants to take back, restore or amend `moves`, as `text` says."""

    id: str
    do: Change
    asker: int
    text: str
    moves: list[str]
    warning: str
    """What the players would know if they agreed. It may be empty."""
    is_for_you: bool
    """Whether this viewer has yet to answer."""
    n: int
    """The position that it goes back to, or for a redo goes on from."""
    old: str | None
    new: str | None
    """The move that would no longer be played there, and the one that would, to mark them."""


class Past(Struct, frozen=True):
    """An earlier position, which `/table/KEY/past?n=N` gives."""

    step: Step
    can: list[Action]
    instead: Offer | None
    """What the move that led to it could be amended to, if the viewer may amend it."""


class Story(Struct, frozen=True):
    """Some whole turns, which `/table/KEY/story?before=N` gives."""

    earlier: list[EarlierStep]
    turns: list[StoryTurn]


class Link(Struct, frozen=True):
    role: str
    url: str


class Copy(Struct, frozen=True):
    """A copy of the finished game, in which somebody is trying another move."""

    text: str
    address: str


class Frame(Struct, frozen=True, tag="frame"):
    """The table as one viewer may see it now."""

    position: str
    """A token that names the position, and starts with the number of moves and a dot."""
    steps: list[Step]
    """The moves since this viewer's last frame. There is always at least the latest."""
    earlier: list[EarlierStep] | None
    """The moves before `steps`, or None if the viewer has them already."""
    turns: list[StoryTurn]
    """The turns that `earlier` and `steps` belong to."""
    since: int
    """The first move that is news: this viewer's own last one, or the start of the last turn."""
    notes: list[MoveNote]
    is_over: bool
    is_declared: bool
    is_void: bool
    standing: str
    players: list[SeatedPlayer]
    mover: int | None
    """The seat that this viewer can move for, which may be `CHANCE`."""
    legal: list[LegalMove]
    legal_count: int
    """How many moves are legal. `legal` has only the first of very many."""
    hinted: list[str]
    """The moves of the hint that the mover has just had, with the best first."""
    tips: dict[str, str]
    can: list[Action]
    question: OpenQuestion | None
    taken_back: str
    """Tells of any moves that were taken back or amended since this viewer's last frame."""
    trouble: str | None
    """The kind of error that keeps the game from going on by itself."""
    links: list[Link]
    """The other roles' links. Only the host gets them."""
    copies: list[Copy] = []


ServerMessage = Frame | Done | Refused
