"""`eventcore serve` with many tables. It prints each one's log and its seats' links."""

import json
import sys
from pathlib import Path

from cli.web.server import serve
from cli.web.tables import Tables
from eventcore import Match
from replays import write_log


def main(folder: Path, game: str, count: int) -> None:
    def lay(tables: Tables, n: int) -> dict[str, object]:
        history = Match.start(game, ["Ana", "Leo"], seed=n).history
        write_log(log := folder / f"{n}.jsonl", history)
        place = tables.place_of(log, history)
        return {"log": str(log), "seats": [tables.link(place, seat) for seat in "12"]}

    def begin(tables: Tables) -> None:
        print(json.dumps([lay(tables, n) for n in range(count)]), flush=True)

    serve("127.0.0.1", 0, None, begin)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]))
