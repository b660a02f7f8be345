"""Portable Game Notation. Only the tags and the closing result matter, so no move is checked."""

import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Final, TypeVar

import numpy as np
from msgspec import Struct

from analytics.catalogue import _
from analytics.results.coded import Bools, Coded, combined, interleaved, repeated
from analytics.results.outcomes import ANONYMOUS, Outcome
from analytics.results.plays import LeftOut, Plays, Remark, Row, Unplayed
from analytics.results.readers.pgn.blocks import Block, blocks_of
from analytics.results.readers.pgn.tokens import Token
from analytics.results.readers.results import CHESS, forfeits, parse_result
from analytics.results.readers.spelling import bare, folded, is_bye, quoted, round_number
from eventcore.errors import BadInput
from replays.files.decoding import as_utf8

T = TypeVar("T")

_ADDRESS: Final = re.compile(r"https?://(?:lichess\.org/\w{8}|www\.chess\.com/game/\w+/\d+)")
_FORFEIT: Final = re.compile(r"(?i)^(?:unplayed|forfeit|default|walkover)$|abandoned$")
_WHEN: Final = ("utcdate", "utctime", "date", "time")
_USED: Final = {"white", "black", "result", "event", "variant", *_WHEN}
_SEATS: Final = ("white", "black")

# Each program spells a variant in its own way. Plain chess has no title.
_VARIANTS: Final = {
    "": "standard chess normal classical fromposition",
    "Chess960": "chess960 960 fischerandom fischerrandom fischerrandomchess frc freestyle",
    "Three-check": "threecheck 3check threecheckchess 3checkchess",
    "King of the Hill": "kingofthehill koth",
    "Racing Kings": "racingkings",
}
_TITLES: Final = {word: title for title, words in _VARIANTS.items() for word in words.split()}


class _Verdict(Struct, frozen=True):
    reason: str = ""
    """Why it is left out. It is empty for a game that was played."""
    winners: tuple[int, ...] | None = None
    bye: tuple[int, float] = (0, 0.0)
    """Who had it, counting from 0, and its points."""


_NOT_A_RESULT: Final = _Verdict("broken")


def read(path: Path, *, with_checksums: bool) -> Iterator[Row]:
    """The checksums are slow, and serve only to tell a file's games from another's."""
    yield Remark(_.later("read as PGN: 1-0 is White's win, and a score follows the tags' order"))
    is_empty = True
    with as_utf8(path) as utf8, utf8.open(encoding="utf-8") as file, ThreadPoolExecutor(1) as pool:
        # The next block is cut while this one is stored. The context holds the language.
        blocks = blocks_of(file)
        cut_next = partial(copy_context().run, lambda: next(blocks, None))
        coming = pool.submit(cut_next)
        while block := coming.result():
            coming, is_empty = pool.submit(cut_next), False
            yield from _rows(block, with_checksums)
    if is_empty:
        raise BadInput(_('no game in it has tags such as [White "Ana"]'))


def _rows(block: Block, with_checksums: bool) -> Iterator[Plays | LeftOut]:
    # Chess's results are White's, wherever its tag is. A score follows the tags, as in Othello.
    stated, count = block.tag("result"), len(block.lines)
    is_turned = stated.each(_is_score)
    if is_turned.any():
        is_turned &= block.is_before("black", "white")
    given = _seated(block.tag("white"), block.tag("black"), is_turned)
    names = given.converted(_name)
    verdicts = combined(
        _verdict,
        stated,
        block.moves(),
        block.tag("termination").converted(lambda how: bool(_FORFEIT.search(how))),
        *_by_seat(given.converted(bool)),
        *_by_seat(given.converted(is_bye)),
        _are_same(names),
    )
    white, black = (block.as_json(partial(_key_of_seat, seat), _says_more) for seat in _SEATS)
    games = Plays(
        lines=block.lines,
        sizes=np.full(count, 2),
        ending=verdicts.converted(_outcome),
        in_seat_order=np.ones(count, bool),
        game=block.tag("variant").converted(lambda name: _TITLES.get(bare(name), name)),
        date=combined(_date, *map(block.tag, _WHEN)),
        event=block.tag("event"),
        round=block.tag("round").converted(round_number),
        id=combined(_address, block.tag("link"), block.tag("site")),
        is_swiss=repeated(None, count),
        extra=block.as_json(_key_of_game, _says_more),
        players=names,
        scores=np.full(2 * count, np.nan),
        seat_extras=_seated(white, black, is_turned),
        checksums=block.checksums() if with_checksums else None,
    )
    is_played = verdicts.each(lambda verdict: not verdict.reason)
    for at in np.flatnonzero(~is_played).tolist():
        line, verdict = int(block.lines[at]), verdicts.at(at)
        if verdict is _NOT_A_RESULT:
            result = quoted(stated.at(at))
            raise BadInput(
                _("line {line}: the result {result} is not one of PGN's", line=line, result=result)
            )
        pair = names.at(2 * at), names.at(2 * at + 1)
        detail = f"{pair[0] or '?'} against {pair[1] or '?'}"
        about = games.game.at(at) or None, games.date.at(at), games.event.at(at) or None
        yield LeftOut(line, verdict.reason, detail, _due(verdict, pair, games.round.at(at)), *about)
    yield games.where(is_played)


def _is_score(text: str) -> bool:
    result = parse_result(text)
    return bool(result and result.meaning == "scores" and result.scores not in CHESS)


def _seated(white: Coded[str], black: Coded[str], is_turned: Bools) -> Coded[str]:
    """A row for each seat of each game."""
    seats = interleaved([white, black])
    pairs = seats.codes.reshape(-1, 2)
    pairs[is_turned] = pairs[is_turned, ::-1]
    return seats


def _by_seat(seats: Coded[T]) -> tuple[Coded[T], Coded[T]]:
    return seats[::2], seats[1::2]


def _outcome(verdict: _Verdict) -> Outcome:
    return Outcome((ANONYMOUS,) * 2, "win" if verdict.winners else "draw", verdict.winners or ())


def _verdict(
    stated: str,
    moves: tuple[str, bool],
    is_forfeit: bool,
    has_white: bool,
    has_black: bool,
    is_white_bye: bool,
    is_black_bye: bool,
    is_same: bool,
) -> _Verdict:
    closing, has_moves = moves
    result = parse_result(closing if stated in ("", "*") and closing else stated)
    if not result or (result.meaning == "scores" and len(result.scores) != 2):
        return _NOT_A_RESULT
    ending = parse_result(closing)
    if ending and ending.scores and result.scores in CHESS and ending.scores != result.scores:
        return _Verdict("two results")
    if is_white_bye or is_black_bye:
        points = result.scores[is_white_bye] if len(result.scores) == 2 else 1.0
        return _Verdict("bye", bye=(is_white_bye, min(points, 1.0)))
    if result.meaning not in ("scores", "draw"):
        return _Verdict(result.meaning, result.winners)
    first, second = result.scores or (0.5, 0.5)
    winners = () if first == second else (1,) if first > second else (2,)
    if first == second == 0 or (is_forfeit and not has_moves):
        return _Verdict("no-show", winners)
    if not (has_white or has_black):
        return _Verdict("no players")
    return _Verdict("same player" if is_same else "", winners)


def _due(verdict: _Verdict, names: tuple[str, str], round: int | None) -> tuple[Unplayed, ...]:
    seat, points = verdict.bye
    if verdict.reason == "bye" and not is_bye(names[seat]):
        return (Unplayed(names[seat], round, points, "bye"),)
    return forfeits(names, verdict.winners, round) if verdict.reason == "no-show" else ()


def _name(given: str) -> str:
    return ANONYMOUS if folded(given) in ("nn", "n.n.", "anonymous") else given


def _are_same(names: Coded[str]) -> Coded[bool]:
    first, second = _by_seat(names.converted(folded))
    is_same = (first.codes == second.codes) & names.each(bool)[::2]
    return Coded([False, True], is_same.astype(int))


def _address(link: str, site: str) -> str:
    return found[0] if (found := _ADDRESS.fullmatch(link or site)) else ""


def _key_of_game(tag: str) -> str | None:
    return None if tag in _USED or tag.startswith(_SEATS) else tag


def _key_of_seat(seat: str, tag: str) -> str | None:
    return tag.removeprefix(seat) if tag.startswith(seat) else None


def _says_more(tag: Token) -> bool:
    """A plain round has its own column, but 3.12 also says the board."""
    return tag.name != "round" or not tag.value.isdecimal()


def _date(utc_day: str, utc_time: str, day: str, time: str) -> datetime | None:
    return _moment(utc_day, utc_time) or _moment(day, time)


def _moment(day: str, time: str) -> datetime | None:
    """`1992.??.??` is the start of that year, which keeps games in order as far as is known."""
    if found := re.fullmatch(r"(\d{4})[-./](\d\d?|\?\?)[-./](\d\d?|\?\?)", day):
        year, month, number = (int(part.replace("??", "1")) for part in found.groups())
        clock = re.match(r"(\d\d):(\d\d):(\d\d)", time)
        hour, minute, second = map(int, clock.groups()) if clock else (0, 0, 0)
        with suppress(ValueError):
            return datetime(year, month, number, hour, minute, second)
    return None
