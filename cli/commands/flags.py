"""Each argument and option that several commands take. `setup.py` has those that start a game."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Log = Annotated[str, Argument(metavar="LOG", help="A file, FILE#3 for its third game, or last.")]
New = Annotated[Path, Argument(metavar="NEW", help="The file to create.")]
Paths = Annotated[
    list[str], Argument(metavar="PATH...", help="Logs, and folders to search for logs.")
]
Folder = Annotated[Path, Argument(metavar="DIR", help="Where the logs are kept.")]

Json = Annotated[bool, Option("--json", help="Print JSON, for programs.")]
HTML = Option("--html", metavar="FILE", help="Write a page for a browser.")
At = Annotated[int | None, Option("--at", metavar="N", help="The position after move N.")]
Line = Annotated[
    int | None, Option("--line", metavar="N", help="The crash or note on this line of the log.")
]

Seat = Annotated[int | None, Option("--seat", metavar="N", help="As the player in seat N.")]
All = Annotated[bool, Option("--all", help="Show the secrets of an unfinished game too.")]
After = Annotated[int | None, Option("--after", metavar="N", help="Only if N moves stand.")]

AsPlayed = Annotated[
    bool, Option("--as-played", help="Go on from the stored position, though the rules changed.")
]
Reason = Annotated[str, Option("--reason", metavar="TEXT", help="Why, for the record.")]

Games = Annotated[int, Option("--games", min=1, max=10**8, help="How many to play.")]
Seconds = Annotated[float, Option("--seconds", min=0, help="The time limit for shrinking a game.")]
Jobs = Annotated[
    int | None, Option("--jobs", min=1, max=1024, help="Processes to use. Default: one a core.")
]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
]
