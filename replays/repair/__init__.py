"""Takes the games out of a damaged file, a mail or a chat, and accounts for what is left."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from msgspec import Struct

from replays.catalogue import _
from replays.files.address import Address
from replays.files.reader import decode
from replays.files.splitting import GameLines, contents_of
from replays.repair.guessing import MARGIN
from replays.repair.proving import Proved, games_in
from replays.repair.unwrapping import texts_in

_KIND: Final = re.compile(
    r"_type\W:\W(header|move|undo|redo|return|note|hint|crash|rules|result|reopened)\W"
)
_HASH: Final = re.compile(r"hash\W:\W[0-9a-f]{16}\W}")


class Repaired(Struct):
    """Each game as the text of a log, and sentences that account for everything else."""

    games: list[bytes] = []
    losses: list[str] = []
    remarks: list[str] = []


def repair(data: bytes) -> Repaired:
    data, fault = contents_of(data)
    text, games = _best_reading(data)
    repaired = Repaired()
    kept = [each for game in games if (each := _usable(game, repaired))]
    repaired.games = [b"".join(proved.line for proved in game) for game in kept]
    line, counted = 1, 0
    for start, end, before in _gaps(text, kept):
        line, counted = line + text.count("\n", counted, start), start
        last = line + text.count("\n", start, end)
        where = (
            _("line {last}", last=line)
            if last == line
            else _("lines {line} to {last}", line=line, last=last)
        )
        if not (records := _records_in(text[start:end])):
            said = _("Ignored the text in {where}, which is not part of a log.", where=where)
            repaired.remarks.append(said)
            continue
        lost = ", ".join(_counted(kind, n) for kind, n in records.items())
        repaired.losses.append(
            _("Left out {where} ({lost}), after game {n}.", where=where, lost=lost, n=before)
            if before and len(kept) > 1
            else _("Left out {where} ({lost}).", where=where, lost=lost)
        )
    if fault:
        repaired.losses.append(_("Left out the end, because {fault}.", fault=fault))
    return repaired


def _best_reading(data: bytes) -> tuple[str, list[list[Proved]]]:
    """The text in which the hashes prove the most."""
    found = []
    for text in texts_in(data):
        found.append((text, games := games_in(text)))
        if games and not any(_records_in(text[a:b]) for a, b, _n in _gaps(text, games)):
            break
    return max(found, key=lambda each: sum(map(len, each[1])))


def _usable(game: list[Proved], repaired: Repaired) -> list[Proved]:
    """A game ends before a record that makes no sense, unless another installation can read it."""
    stored = decode(Address(Path()), GameLines(1, [proved.line for proved in game]))
    if damage := stored.damage:
        if damage.needs_update or (damage.foreign and not stored.sound):
            repaired.remarks.append(
                _("A game is kept, but does not open here: {why}.", why=damage.reason)
            )
            return game
        repaired.remarks.append(_("A game stops early: {why}.", why=damage.reason))
    return game[: len(stored.sound.records) + 1] if stored.sound else []


def _gaps(text: str, games: list[list[Proved]]) -> Iterator[tuple[int, int, int]]:
    """The start and end of each stretch that is in no game, and how many games begin before it."""
    spans = [(each.start, each.end, n) for n, game in enumerate(games, 1) for each in game]
    at = before = 0
    for start, end, n in [*spans, (len(text), 0, 0)]:
        if (between := text[at:start]) != "\n" and (own := between.strip(" \t\n>|,\ufeff")):
            first = at + between.index(own)
            yield first, first + len(own), before
        at, before = end, n


def _records_in(text: str) -> Counter[str]:
    """What the text seems to hold. Nothing proves it, so this is only for the report."""
    text = re.sub(MARGIN, "", text)
    kinds = Counter(_KIND.findall(text))
    seen = max(len(_HASH.findall(text)), int("_type" in text))
    return kinds + Counter({"": seen - kinds.total()})


def _counted(kind: str, n: int) -> str:
    if kind == "move":
        return _.plural("{n} move", "{n} moves", n)
    if kind:
        return _.plural("{n} `{kind}` record", "{n} `{kind}` records", n, kind=kind)
    return _.plural("{n} broken record", "{n} broken records", n)
