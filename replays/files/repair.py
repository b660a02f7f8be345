"""Saves what can be trusted of a damaged file."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from eventcore.log.lines import is_blank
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
            yield f"{stored.address}: line {last}, a torn record of {len(stored.torn)} bytes"
        return
    lost = [line for line in source.lines[damage.line - source.first :] if not is_blank(line)]
    span = f"line {last}" if damage.line == last else f"lines {damage.line} to {last}"
    if source.fault:
        span = f"line {damage.line} to the end of the file"
    kept = f"{len(stored.sound.moves)} moves stand" if stored.sound else "nothing is kept"
    yield f"{stored.address}: {span}{_contents(lost)}, after which {kept}. Cause: {damage}"


def _contents(lines: list[bytes]) -> str:
    """What the lines seem to be. They are not trusted, so this is only for the report."""
    tag = re.compile(
        rb'"_type"\s*:\s*"(header|move|undo|redo|return|note|hint|crash|rules|result)"'
    )
    kinds = Counter(f[1].decode() if (f := tag.search(line)) else "other line" for line in lines)
    counted = ", ".join(f"{n} {kind}{'s' * (n > 1)}" for kind, n in kinds.items())
    return f" ({counted})" if counted else ""
