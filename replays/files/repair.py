"""Saves what can be trusted of a damaged file."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from eventcore.log.lines import is_blank
from replays.catalogue import _
from replays.files.address import Address
from replays.files.disk import write_new
from replays.files.reader import StoredGame, read_games
from replays.files.writer import as_bytes


def repair(address: Address, new: Path) -> tuple[int, list[str]]:
    """Writes the sound part of each game, if any. Returns how many, and what was left out."""
    texts, losses = list[bytes](), list[str]()
    for stored in read_games(address):
        if stored.sound:
            texts.append(as_bytes(stored.sound))
        losses += _losses(stored)
    if texts:
        write_new(new, b"".join(texts))
    return len(texts), losses


def _losses(stored: StoredGame) -> Iterator[str]:
    source, damage = stored.source, stored.damage
    last = source.first + len(source.lines) - 1
    if not damage:
        if stored.torn:
            yield _(
                "{log}: line {line}, a torn record of {n} bytes",
                log=stored.address,
                line=last,
                n=len(stored.torn),
            )
        return
    lost = [line for line in source.lines[damage.line - source.first :] if not is_blank(line)]
    span = (
        _("line {last}", last=damage.line)
        if damage.line >= last
        else _("lines {line} to {last}", line=damage.line, last=last)
    )
    if source.fault:
        span = _("line {line} to the end of the file", line=damage.line)
    kept = (
        _("{moves} moves stand", moves=len(stored.sound.moves))
        if stored.sound
        else _("nothing is kept")
    )
    span += _contents(lost)
    yield _(
        "{log}: {span}, after which {kept}. Cause: {damage}",
        log=stored.address,
        span=span,
        kept=kept,
        damage=damage,
    )


def _contents(lines: list[bytes]) -> str:
    """What the lines seem to be. They are not trusted, so this is only for the report."""
    tag = re.compile(
        rb'"_type"\s*:\s*"(header|move|undo|redo|return|note|hint|crash|rules|result)"'
    )
    kinds = Counter(f[1].decode() if (f := tag.search(line)) else "" for line in lines)
    counted = ", ".join(_counted(kind, n) for kind, n in kinds.items())
    return f" ({counted})" if counted else ""


def _counted(kind: str, n: int) -> str:
    if kind == "move":
        return _.plural("{n} move", "{n} moves", n)
    if kind:
        return _.plural("{n} {kind}", "{n} {kind}s", n, kind=kind)
    return _.plural("{n} other line", "{n} other lines", n)
