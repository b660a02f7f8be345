"""Making logs for tests, and tampering with them as another program would."""

import json
import os
from hashlib import sha256
from pathlib import Path
from random import Random

import msgspec

from eventcore import Match
from replays import read_logs, write_log

GOLDEN = Path(__file__).parent / "golden" / "format-1"


def play_randomly(match, moves=10_000, seed=0, undo_share=0.0):
    random = Random(seed)
    match.advance()
    while not match.result and len(match.history.moves) < moves:
        match.play(random.choice(match.legal))
        match.advance()
        if not match.result and random.random() < undo_share:
            match.undo()
            if random.random() < 0.3:
                match.redo()
    return match


def make_log(path, game="gardens", moves=30, players=("Ana", "Leo"), seed="1", **set_up):
    match = play_randomly(Match.start(game, players, seed=seed, **set_up), moves)
    write_log(path, match.history)
    return match


def texts(history):
    return [move.move for move in history.moves]


def lines_of(path):
    return [json.loads(line) for line in Path(path).read_bytes().splitlines()]


def hash_of(previous, line):
    """The recipe of docs/log-format.md, with none of the product's code."""
    value = {key: field for key, field in line.items() if key != "hash"}
    text = json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return sha256((previous + text).encode()).hexdigest()[:16]


def write_lines(path, lines):
    Path(path).write_text("".join(json.dumps(line) + "\n" for line in lines))


def forge(path, lines):
    """Writes lines with their hashes, and their references to each other, worked out anew."""
    previous, renamed = "", {}
    for line in lines:
        for key in {"at", "to"} & {*line} | ({"undo"} if line["_type"] == "redo" else set()):
            line[key] = renamed.get(line[key], line[key])
        old, previous = line.get("hash"), hash_of(previous, line)
        renamed[old] = line["hash"] = previous
    write_lines(path, lines)


def games_in(folder):
    """Each game's lines without their times and hashes, by id."""
    games = {}
    for history in read_logs(folder):
        lines = msgspec.to_builtins([history.header, *history.records])
        assert history.header.id not in games
        games[history.header.id] = [line | dict.fromkeys(["time", "hash", "at"]) for line in lines]
    return games


def files_limited_to(size):
    """For `preexec_fn`: as if the disk were full."""
    import resource

    def limit():
        # Python would leave its bytecode cut short, and every later import of it would fail.
        os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    return limit
