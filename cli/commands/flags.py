"""Each argument and option that several commands take. `setup.py` has those that start a game."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Log = Annotated[
    str,
    Argument(
        metavar="LOG",
        help="A log file, or `last` for your latest game. FILE#3 is the third game in a file.",
    ),
]
New = Annotated[Path, Argument(metavar="NEW", help="The file to create.")]
Paths = Annotated[
    list[str], Argument(metavar="PATH...", help="Logs, and folders to search for logs.")
]
Folder = Annotated[Path, Argument(metavar="DIR", help="Where the logs are kept.")]

Json = Annotated[bool, Option("--json", help="Print JSON, for programs.")]
HTML = Option("--html", metavar="FILE", help="Write a page for a browser.")
At = Annotated[int | None, Option("--at", metavar="N", help="Use the position after move N.")]
Line = Annotated[
    int | None, Option("--line", metavar="N", help="Use the crash or note on this line of the log.")
]

Seat = Annotated[
    int | None,
    Option("--seat", metavar="N", help="See the game, or act in it, as the player in seat N."),
]
All = Annotated[bool, Option("--all", help="Show the secrets of an unfinished game too.")]
After = Annotated[
    int | None,
    Option("--after", metavar="N", help="Refuse unless the game has exactly N moves so far."),
]

AsPlayed = Annotated[
    bool,
    Option(
        "--as-played",
        help="Go on from the stored position, even if the rules have changed since it was played.",
    ),
]
Reason = Annotated[
    str, Option("--reason", metavar="TEXT", help="The reason, which is saved in the log.")
]

Games = Annotated[int, Option("--games", metavar="N", min=1, max=10**8, help="How many to play.")]
Seconds = Annotated[
    float,
    Option("--seconds", metavar="SECONDS", min=0, help="The time limit for shrinking a game."),
]
Jobs = Annotated[
    int | None,
    Option(
        "--jobs",
        metavar="N",
        min=1,
        max=1024,
        help="How many processes to use. By default there is one for each core.",
    ),
]
Timeout = Annotated[
    float,
    Option(
        "--timeout",
        metavar="SECONDS",
        min=0.1,
        help="With many logs, give up on one after this long for each 1,000 lines or fewer.",
    ),
]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
]
