"""A folder to publish: the report, and beside it the replays of its games."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Final

from markupsafe import escape

from analytics.report.games import ListedGame
from analytics.report.labels import without_folders
from eventcore import History
from eventcore.log.sides import side_of
from eventcore.present import narration
from replays import page
from replays.files.address import Address
from replays.files.disk import write_page
from replays.files.reader import read_games

MOST_REPLAYS: Final = 300


def to_replay(games: Sequence[ListedGame]) -> list[ListedGame]:
    """Chooses the latest games that have moves, evenly from each set-up."""
    with_moves = [game for game in games if game.log]
    return sorted(with_moves, key=lambda game: (game.age, game.variant))[:MOST_REPLAYS]


def write_replays(folder: Path, games: Iterable[ListedGame]) -> Iterable[tuple[int, Path]]:
    """Yields each game's number and page as it is written. Each file is read once."""
    wanted: dict[Path, dict[int, ListedGame]] = {}
    for game in games:
        address = Address.parse(game.log or "")
        wanted.setdefault(address.path, {})[address.number or 1] = game
    for path, numbered in wanted.items():
        for n, stored in enumerate(read_games(Address(path), fold=False), 1):
            if chosen := numbered.pop(n, None):
                # Named by the game, so that its address outlives this edition of the report.
                replay = folder / "replays" / f"{stored.history.header.hash[:16]}.html"
                write_page(replay, _page(side_of(stored.history, None)))
                yield chosen.number, replay
            if not numbered:
                break


def _page(history: History) -> str:
    """A crash or a forfeit is remarked on in a program's own words, which may name its files."""
    html = page.page(history)
    for remarks in narration.remarks(history).values():
        for text in (narration.remark(history, each) for each in remarks):
            html = html.replace(escape(text), escape(without_folders(text)))
    return html
