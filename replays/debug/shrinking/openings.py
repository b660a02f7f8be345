"""What a shrunk log starts with: a set-up, and perhaps moves that have to stay as they were."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from eventcore import History, Match, load_game
from eventcore.log.codec import HEADER_DECODER, seal
from eventcore.log.header import new_header
from eventcore.log.older import has_reading
from eventcore.log.records import Origin, Player
from eventcore.log.remarks import take_up_todays_rules
from eventcore.play.verify import kept_as_played
from eventcore.rules.game import AnyGame


def fresh(original: History, game: AnyGame | None = None, **changes: Any) -> History:
    """A new game between people, with manual chance."""
    old, game = original.header, game or original.game
    people = [Player(player.name, "person") for player in old.players[: len(game.seats)]]
    origin = Origin(old.id, 0, old.hash)
    header = new_header(game, people, seed=old.seed, chance="manual", origin=origin, **changes)
    return History(game, header)


def as_stored(line: History) -> History:
    """The table as it was laid, and the moves that were kept as played, if any were."""
    match = Match(fresh(line, setup=line.setup_events))
    if kept := kept_as_played(line):
        for move in line.first(kept).moves:
            match.history.append(replace(move, how="typed"))
        take_up_todays_rules(match.history, as_played=True)
    return match.history


def under_rules(opening: History, rules: int) -> History:
    """An opening that an earlier version of the rules will verify too."""
    # Its events are in today's form, which `read_older` must not be given to translate again.
    if opening.records or has_reading(opening.game):
        return opening
    header, _line = seal(replace(opening.header, rules=rules), "", HEADER_DECODER)
    return History(opening.game, header)


def with_fewer_players(original: History, game: AnyGame) -> Iterator[History]:
    box = _plain(game.components)
    return _playable(original, ((n, box) for n in game.seat_counts if n < len(game.seats)))


def with_a_smaller_box(original: History, game: AnyGame, random: Random) -> Iterator[History]:
    """Openings that each have one part of the box cut down, in random order."""
    box = _plain(game.components)
    boxes = [{**box, key: less} for key, part in box.items() for less in _cuts(part)]
    random.shuffle(boxes)
    return _playable(original, ((len(game.seats), each) for each in boxes))


def _playable(original: History, set_ups: Iterable[tuple[int, Any]]) -> Iterator[History]:
    options = _plain(original.game.options)
    for players, components in set_ups:
        try:
            other = load_game(original.header.game, players, options, components)
            # A key that was cut may have come back, as its default.
            if _plain(other.components) != components:
                continue
            start = other.start()
            if any(other.broken_invariants(start)) or not other.legal(start):
                continue
            opening = fresh(original, other)
        except Exception:  # Whatever a game raises, it cannot be played with this box.
            continue
        yield opening


def _cuts(value: Any) -> Iterator[Any]:
    """A lower number, or a table or list with half of its entries gone, a quarter, and so on."""
    if type(value) is int:
        yield from sorted(n for n in {1, value // 2, value - 1} if 0 < n < value)
    elif isinstance(value, dict | list):
        entries = [*value.items()] if isinstance(value, dict) else value
        size = len(entries)
        while size:
            for start in range(0, len(entries), size):
                yield type(value)(entries[:start] + entries[start + size :])
            size //= 2
        if isinstance(value, dict):
            yield from ({**value, key: less} for key, part in entries for less in _cuts(part))


def _plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))
