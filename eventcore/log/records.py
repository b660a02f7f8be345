"""The lines of a log, format 1. docs/log-format.md describes each field."""

from typing import Annotated, Any, Final, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from eventcore.rules.values import CHANCE, MAX_SEATS, Event, Result, ResultKind, Score, Seat

FORMAT: Final = 1

MAX_INTEGER: Final = 2**53 - 1
"""The largest integer that every JSON reader holds exactly."""

Number = Annotated[int, Meta(ge=0, le=MAX_INTEGER)]

ChanceMode = Literal["seeded", "manual"]
UndoPolicy = Literal["free", "safe", "off"]
How = Literal["typed", "automatic", "bot", "seeded"]
Stage = Literal["rules", "reducer", "invariant", "bot", "drawing"]
Cause = Literal["resignation", "forfeit", "report", "no-show", "correction"]

E = TypeVar("E", bound=Event)


class _Part(Struct, frozen=True, gc=False, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Player(_Part, frozen=True):
    """Who sits in a seat. An external program's command is never stored."""

    name: str
    kind: Literal["person", "bot", "exec"]
    bot: str | None = None
    settings: dict[str, str] = {}


class Origin(_Part, frozen=True):
    """The game and position that a fork was taken from."""

    id: str
    moves: Number
    hash: str


class TournamentPlace(_Part, frozen=True):
    """A game's place in a tournament. The games of one `pair` share a seed, with seats rotated.

    It counts for 1/`split` of its points. `byes` are the points of those who sat its round out.
    """

    name: str
    round: Number
    table: Number
    pair: str
    rotation: Number
    split: Annotated[int, Meta(ge=1, le=MAX_SEATS)] = 1
    byes: dict[str, Seat] = {}


class Frame(_Part, frozen=True):
    file: str
    line: Number
    function: str


class Line(_Part, frozen=True, kw_only=True, tag_field="_type"):
    time: Number
    hash: str = ""


class Header(Line, frozen=True, kw_only=True, tag="header"):
    """The first line: all that is needed to play the same game somewhere else."""

    format: Number
    id: str
    game: str
    rules: Number
    engine: str
    seed: str = ""
    chance: ChanceMode
    undo: UndoPolicy
    hints: bool
    players: Annotated[tuple[Player, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    options: dict[str, Any]
    components: dict[str, Any]
    # Plain JSON, because the types of its events depend on `game`.
    setup: tuple[dict[str, Any], ...]
    tags: dict[str, str] = {}
    origin: Origin | None = None
    tournament: TournamentPlace | None = None
    side: Annotated[int, Meta(ge=0, le=MAX_SEATS)] | None = None
    """The log holds only what this seat saw, or for 0 a spectator. It then has no seed."""
    installed: bool = True
    """If not, `game` is only a title, and the log takes nothing but a result."""


class Played(Line, Generic[E], frozen=True, tag="move"):
    """A move with all that followed from it. `source` is where chance drew it from."""

    # In the order of a line's keys, which is the quickest to decode.
    by: Seat | Literal["chance"]
    events: tuple[E, ...]
    how: How
    move: str
    n: Number
    source: str | None = None

    @property
    def mover(self) -> int:
        """The seat that made it, or `CHANCE`."""
        return CHANCE if self.by == "chance" else self.by


class Undo(Line, frozen=True, tag="undo"):
    """Takes back every move after the line whose hash is `to`, `draws` of them chance's.

    In an amendment, the `follows` records after it count with it or not at all. A `reason` makes
    it an organiser's correction, which the undo policy does not bind.
    """

    to: str
    draws: Number
    follows: Number = 0
    reason: str = ""


class Redo(Line, frozen=True, tag="redo"):
    """Restores what the undo with the hash `undo` took back."""

    undo: str


class Return(Line, frozen=True, tag="return"):
    """Makes the line that ends in the move whose hash is `to` stand again."""

    to: str


class Remark(Line, frozen=True):
    """A record about the position after the move, or header, whose hash is `at`."""

    at: str


class Note(Remark, frozen=True, tag="note"):
    """`seat` wrote it. Only a game with secrets records that, to know who may read it."""

    text: str
    seat: Seat | None = None


class Hint(Remark, frozen=True, tag="hint"):
    seat: Seat
    moves: tuple[str, ...]


class Crash(Remark, frozen=True, tag="crash"):
    """A fault of the program's own. `frames` run from the outermost call to the one that raised.

    `bot` is who was thinking. A crash at the stage `bot` without one came from a hint.
    """

    stage: Stage
    move: str | None
    error: str
    message: str
    frames: tuple[Frame, ...]
    versions: dict[str, str]
    language: str = "en"
    bot: Player | None = None


class RulesChanged(Remark, frozen=True, tag="rules"):
    """What follows is played by this version of the `rules`.

    With `as_played`, what came before stands although these rules would not produce it.
    """

    rules: Number
    as_played: bool = False


class DeclaredResult(Remark, frozen=True, tag="result"):
    """A result from outside the rules. The last one stands. `seat` is whoever gave up."""

    kind: ResultKind
    winners: tuple[Seat, ...]
    cause: Cause
    reason: str
    seat: Seat | None = None
    scores: tuple[Score, ...] = ()

    @property
    def result(self) -> Result:
        return Result(self.kind, self.winners, self.scores)


class Reopened(Remark, frozen=True, tag="reopened"):
    """Takes a declared result back, as one that was typed at the wrong table."""

    reason: str


class Handover(Remark, frozen=True, tag="handover"):
    """The person in `seat` resigned, and a built-in `bot` plays it on. No undo reverses that."""

    seat: Seat
    bot: str


MoveRecord = Played[Event]
Record = (
    MoveRecord
    | Undo
    | Redo
    | Return
    | Note
    | Hint
    | Crash
    | RulesChanged
    | DeclaredResult
    | Reopened
    | Handover
)
