"""BoardGameGeek's XML of plays: one page of them, or several pages one after another."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Final
from xml.parsers import expat

from msgspec import Struct
from msgspec.structs import replace

from analytics.catalogue import _
from analytics.results.outcomes import ANONYMOUS
from analytics.results.plays import LeftOut, Play, Remark, Row
from analytics.results.readers.apps.seats import (
    date_of,
    filled,
    has_twice,
    score_of,
    seating,
    unread_dates,
    unread_scores,
)
from analytics.results.readers.deciding import decide
from analytics.results.readers.spelling import folded, namesakes, tidy, told_apart
from eventcore.errors import BadInput
from eventcore.rules.values import is_lower_better
from replays.files.decoding import read_text

MAX_PLAYS: Final = 1_000_000
"""This counts each play's `quantity`, with which a few bytes could ask for any number of games."""

_GUEST: Final = re.compile(r"(?:anonymous(?: player)?|guest)(?: ?\d+)?|")
# People paste control characters into their comments, and XML allows none.
_NOT_XML: Final = re.compile(r"<\?xml [^<>\n]*>|[\0-\x08\x0b\x0c\x0e-\x1f\ufeff]")

_Attributes = defaultdict[str, str]


class _Play(Struct):
    line: int
    about: _Attributes
    title: str = ""
    players: list[_Attributes] = []
    comments: list[str] = []
    is_expansion: bool = False
    is_repeat: bool = False
    """The apps log an expansion as a second play, beside that of its game."""

    @property
    def won(self) -> list[bool]:
        return [_is_set(player["win"]) for player in self.players]

    @property
    def scores(self) -> list[float | None]:
        return [score_of(player["score"]) for player in self.players]

    @property
    def sitting(self) -> tuple[str, frozenset[tuple[str, str]]]:
        return self.about["date"], frozenset((each["name"], each["win"]) for each in self.players)

    @property
    def quantity(self) -> int:
        quantity = _whole(self.about["quantity"])
        return 1 if quantity is None else quantity

    @property
    def why_not_counted(self) -> str | None:
        if self.is_repeat:
            return "duplicate"
        if _is_set(self.about["incomplete"]):
            return "unfinished"
        if _is_set(self.about["nowinstats"]) or not self.quantity:
            return "ignored"
        return None if self.players else "no players"


class _Habits(Struct):
    """The XML says nothing of a title's rules, so its plays must show them."""

    contests: int = 0
    """Plays with both winners and losers."""
    all_won: int = 0
    lead_of_lowest: int = 0
    """How many more contests went to the lowest score than to the highest."""


def read(path: Path) -> Iterator[Row]:
    plays = _plays(read_text(path))
    if sum(play.quantity for play in plays) > MAX_PLAYS:
        raise BadInput(_("it holds more than {limit:,} plays; split it", limit=MAX_PLAYS))
    sittings = {play.sitting for play in plays if play.players and not play.is_expansion}
    for play in plays:
        play.is_repeat = play.is_expansion and play.sitting in sittings
    given = _accounts(plays)
    names, habits = told_apart(given), _habits(plays)
    yield Remark(_.later("read as BoardGameGeek's plays"))
    yield from namesakes(given, names)
    yield from unread_dates([(play.line, play.about["date"]) for play in plays])
    yield from unread_scores([(p.line, each["score"]) for p in plays for each in p.players])
    repeated, unmarked = [], []
    for play in plays:
        row = _row(play, names, habits[play.title])
        yield row
        if isinstance(row, Play):
            for number in range(2, play.quantity + 1):
                yield replace(row, id=row.id and f"{row.id}.{number}")
            repeated += [play.line] * (play.quantity > 1)
            unmarked += [play.line] * (not any(play.won) and not row.outcome.cooperative)
    if repeated:
        said = _.later(
            "a play with a quantity is that many games with one result, as in line {line}",
            line=repeated[0],
        )
        yield Remark(said)
    if unmarked:
        said = _.later(
            "where no winner is marked, as in line {line}, the scores decide: the highest wins, "
            "unless the title's other plays show that the lowest does",
            line=unmarked[0],
        )
        yield Remark(said, True)


def _plays(text: str) -> list[_Play]:
    if re.search("<!(?:DOCTYPE|ENTITY)", text):
        raise BadInput(
            _("it declares a document type or an entity, which BoardGameGeek's XML never does")
        )
    plays: list[_Play] = []
    within: list[str] = []

    def begin(tag: str, attributes: dict[str, str]) -> None:
        within.append(tag)
        about = defaultdict(str, attributes)
        match within[-3:]:
            case [*_, "plays", "play"]:
                plays.append(_Play(parser.CurrentLineNumber, about))
            case ["plays", "play", "item"]:
                plays[-1].title = tidy(about["name"])
            case ["item", "subtypes", "subtype"] if plays:
                plays[-1].is_expansion |= about["value"] == "boardgameexpansion"
            case ["play", "players", "player"] if plays:
                plays[-1].players.append(about)

    def hear(words: str) -> None:
        if within[-3:] == ["plays", "play", "comments"]:
            plays[-1].comments.append(words)

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.CharacterDataHandler = begin, hear
    parser.EndElementHandler = lambda _tag: within.pop()
    try:
        # A root of our own lets many pages follow each other, and stops any entity being declared.
        parser.Parse(f"<pages>{_NOT_XML.sub('', text)}</pages>", True)
    except expat.ExpatError as error:
        raise BadInput(
            _("line {line}: the XML is broken or cut short; download it again", line=error.lineno)
        ) from None
    return plays


def _accounts(plays: Sequence[_Play]) -> dict[int, str]:
    """Each member's commonest name, by their number."""
    names = defaultdict[int, Counter[str]](Counter)
    for player in (player for play in plays for player in play.players):
        if account := _whole(player["userid"]):
            names[account][tidy(player["name"]) or tidy(player["username"])] += 1
    return {account: names[account].most_common(1)[0][0] for account in sorted(names)}


def _name(player: _Attributes, members: dict[int, str]) -> str:
    name = tidy(player["name"]) or tidy(player["username"])
    own = ANONYMOUS if _GUEST.fullmatch(folded(name)) else name
    return members.get(_whole(player["userid"]) or 0, own)


def _habits(plays: Sequence[_Play]) -> defaultdict[str, _Habits]:
    titles = defaultdict[str, _Habits](_Habits)
    for play in plays:
        habits, won = titles[play.title], play.won
        if play.why_not_counted or len(won) < 2 or not any(won):
            continue
        if all(won):
            habits.all_won += 1
            continue
        habits.contests += 1
        scores = [score for score in play.scores if score is not None]
        if len(scores) == len(won) and len(set(scores)) > 1:
            winners = tuple(seat for seat, has_won in enumerate(won, 1) if has_won)
            habits.lead_of_lowest += 1 if is_lower_better(winners, scores) else -1
    return titles


def _row(play: _Play, members: dict[int, str], habits: _Habits) -> Play | LeftOut:
    starts = [folded(player["startposition"]) for player in play.players]
    numbers = [_whole(start) for start in starts]
    order, in_seat_order = seating(
        [None] * len(numbers) if None in numbers else numbers,
        [start in ("1", "start player") for start in starts],
    )
    play = replace(play, players=[play.players[at] for at in order])
    names = tuple(_name(player, members) for player in play.players)
    about, date = play.about, date_of(play.about["date"])

    def left_out(reason: str) -> LeftOut:
        detail = ", ".join(filter(None, names))
        return LeftOut(play.line, reason, detail, (), play.title or None, date)

    if reason := play.why_not_counted or (has_twice(names) and "same player"):
        return left_out(reason)
    won, scores = play.won, play.scores
    teams = [folded(player["color"]) for player in play.players]
    is_level = len(set(scores)) == 1
    is_cooperative = (
        (len(set(teams)) == 1 and all(teams))
        or habits.all_won > habits.contests
        or (all(won) and not is_level)
    )
    if not (is_cooperative or any(won)) and is_level and len(names) > 1:
        return left_out("no result")
    outcome = decide(
        len(names),
        won=won,
        scores=scores,
        teams=teams,
        lowest_wins=habits.lead_of_lowest > 0,
        cooperative=is_cooperative,
    )
    if not outcome:
        return left_out("no result")
    return Play(
        play.line,
        replace(outcome, players=names),
        in_seat_order=in_seat_order,
        game=play.title or None,
        date=date,
        id=f"bgg-{number}" if (number := _whole(about["id"])) else None,
        extra=filled(
            location=about["location"], minutes=about["length"], comments="".join(play.comments)
        ),
        seat_extras=tuple(
            filled(**{key: player[key] for key in ("color", "username", "new", "rating")})
            for player in play.players
        ),
    )


def _is_set(flag: str) -> bool:
    return flag.strip().lower() in ("1", "true")


def _whole(text: str) -> int | None:
    return int(text) if re.fullmatch(r"\s*\d{1,18}\s*", text) else None
