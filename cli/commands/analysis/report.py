import os
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

from typer import Option

from analytics.report import page
from analytics.report.contents import gather
from analytics.report.games import ListedGame
from analytics.report.site import to_replay, write_replays
from analytics.stats.season import Rules
from cli.catalogue import _
from cli.commands import flags
from cli.commands.analysis import filters, sources
from cli.terminal.figures import left_out
from cli.terminal.output import progress, say
from eventcore import BadInput
from replays.files.disk import write_page


def report(
    *,
    paths: sources.Paths,
    html: Annotated[Path | None, flags.HTML] = None,
    site: Annotated[
        Path | None,
        Option(
            "--site",
            metavar="DIR",
            help="Write the page as index.html in this folder, with replays of the games.",
        ),
    ] = None,
    title: Annotated[
        str | None,
        Option(
            "--title",
            metavar="TEXT",
            help="The page's title. By default it is the tournament's name.",
        ),
    ] = None,
    only: filters.FilterFlags,
    pool: filters.Pool = False,
    by: filters.By = None,
    best: filters.Best = None,
    by_place: filters.ByPlace = None,
    points: sources.Points = None,
    how: sources.ReadingFlags,
    first_seat: filters.FirstSeat = False,
    min_games: filters.MinGames = None,
) -> None:
    """Write standings, rounds, ratings and charts as a web page.

    \b
    Example:
      eventcore report results/ --html report.html
      eventcore report club.xlsx results/ --site public --lang es
    """
    pages = [path for path in (site and site / "index.html", html) if path]
    if not pages:
        raise BadInput(
            _("say where to write: --html FILE for one page, or --site DIR with replays")
        )
    wanted, rules = only.as_filter(), Rules.parse(best, by_place)
    with filters.filtering(paths, how, wanted, points) as store:
        contents = gather(
            store, wanted, pool=pool, rules=rules, by=by, first_seat=first_seat, min_games=min_games
        )
    if not contents.sections:
        raise BadInput(f"{filters.no_games(wanted)} {left_out(contents.stats.left_out)}".strip())
    replays = _write_replays(site, contents.games) if site else {}
    for path in pages:
        links = {number: _link(replay, path) for number, replay in replays.items()}
        write_page(path, page.report(title, contents, links))
        say(_("Wrote {path}", path=path))
    if site and replays:
        say(
            _.plural(
                "Wrote {n:,} replay in {folder}",
                "Wrote {n:,} replays in {folder}",
                len(replays),
                folder=site / "replays",
            )
        )


def _write_replays(site: Path, games: list[ListedGame]) -> dict[int, Path]:
    chosen, written = to_replay(games), {}
    with progress(_("Writing replays"), len(chosen)) as update:
        for number, path in write_replays(site, chosen):
            written[number] = path
            update(advance=1)
    return written


def _link(target: Path, page: Path) -> str:
    relative = Path(os.path.relpath(target.resolve(), page.resolve().parent))
    return quote(os.fsencode(relative.as_posix()))
