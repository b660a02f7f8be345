"""Rewrites the pages and pictures of docs/ that are made from the product.

    .venv/bin/python scripts/update_docs.py

With --check it writes nothing, and fails if one is out of date.
"""

import argparse
import inspect
import io
import json
import re
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import TerminalTheme
from rich.text import Text

from cli.main import SECTIONS, TITLES, command
from cli.terminal.playing.screen.layout import Layout
from cli.terminal.playing.screen.model import Screen
from cli.terminal.playing.tables.changes import offered
from cli.terminal.playing.tables.table import Sight
from eventcore import Match, Result, load_game
from eventcore.log.abandoned import standing_line
from replays.files.schema import schema

DOCS = Path(__file__).parent.parent / "docs"
GAMES = ["gardens", "ed-and-wolf"]
NOTICE = "<!-- Made by scripts/update_docs.py. Change the source, and run that. -->"
COLOURS = ["181a1e", "ff6b6b", "69db7c", "ffd43b", "4dabf7", "e599f7", "66d9e8", "e9ecef"]
THEME = TerminalTheme((24, 26, 30), (233, 236, 239), [(*bytes.fromhex(c),) for c in COLOURS])


def help_of(*words: str) -> str:
    with redirect_stdout(io.StringIO()) as printed, suppress(SystemExit):
        command()([*words, "--help"], prog_name="eventcore", terminal_width=96)
    return f"```text\n{printed.getvalue()}```"


def command_reference() -> Iterator[str]:
    yield from [NOTICE, "# Commands", help_of()]
    yield "[Output for programs](json.md) gives the exit statuses and the JSON fields."
    for section, names in SECTIONS.items():
        yield f"## {TITLES[section]}"
        for name in names:
            yield from [f"### {name}", help_of(name)]


def event_reference() -> Iterator[str]:
    yield from [NOTICE, "# Events"]
    yield (
        "An event is a JSON object with its name in `_type`. The [schemas](schema) give each "
        "field's type. Once released, an event never changes its meaning."
    )
    games = {"Every game": [Result], **{name: load_game(name).event_types for name in GAMES}}
    for title, events in games.items():
        rows = ["| Event | Fields | Notes |", "|---|---|---|"]
        for event in events:
            fields = ", ".join(f"`{name}`" for name in event.__struct_encode_fields__)
            notes = " ".join(inspect.cleandoc(event.__doc__ or "").split())
            rows.append(f"| `{event.__struct_config__.tag}` | {fields} | {notes} |")
        yield from [f"## {title}", "\n".join(rows)]


def position(game: str, seed: str, after: int) -> Match:
    """A game between bots, stopped at seat 1's first real choice after some moves."""
    played = Match.start(game, ["Ana=bot:greedy", "bot:greedy"], seed=seed)
    played.advance()
    matches = (Match(standing_line(played.history, n)) for n in range(after, 999))
    return next(each for each in matches if each.to_move == 1 and len(each.legal) > 2)


def terminal_picture(match: Match) -> str:
    """What `play` puts on a terminal of 80 by 24, with a move chosen."""
    history = match.history
    sight = Sight(
        history=history, waits_for="move", can=offered(history), mover=1, legal=match.legal
    )
    (screen := Screen(sight, None)).press("down")
    camera = Console(file=io.StringIO(), record=True, width=80)
    camera.print(Text("\n").join(Layout(screen, repr).picture(80, 24).lines))
    svg = camera.export_svg(title=f"eventcore play {match.game.name}", theme=THEME)
    # Without its web font, the picture needs no network.
    return re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)


def files() -> Iterator[tuple[str, str]]:
    yield "cli.md", "\n\n".join(command_reference()) + "\n"
    yield "events.md", "\n\n".join(event_reference()) + "\n"
    for game in GAMES:
        yield f"schema/{game}.json", json.dumps(schema(type(load_game(game))), indent=1) + "\n"
    wolf = position("ed-and-wolf", "3", 55)
    yield "pictures/gardens.svg", terminal_picture(position("gardens", "3", 90))
    yield "pictures/ed-and-wolf.svg", terminal_picture(position("ed-and-wolf", "3", 31))
    yield "pictures/browser.svg", wolf.game.picture(wolf.state, wolf.history.names) or ""


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--check", action="store_true")
is_check = parser.parse_args().check
for name, text in files():
    path = DOCS / name
    if path.is_file() and path.read_text(encoding="utf-8") == text:
        continue
    if is_check:
        raise SystemExit(f"docs/{name} is out of date; run scripts/update_docs.py")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    print(f"Wrote docs/{name}")
