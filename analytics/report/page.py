"""The report: one HTML file that needs nothing else."""

from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Final

import jinja2

from analytics.catalogue import _
from analytics.report import bracket, breakdown, charts, headlines, labels, layout, numbers
from analytics.report.contents import Contents
from analytics.report.views import MOST_PLAYERS, Views
from analytics.results.table import COLUMNS
from analytics.stats import season_table
from eventcore import __version__
from eventcore.translation import all_of, language, number

TEMPLATES: Final = Path(__file__).with_name("templates")


def report(title: str | None, contents: Contents, replays: Mapping[int, str] | None = None) -> str:
    """`replays` are addresses by the games' numbers, if the page is part of a site."""
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.tests.update(clear=layout.is_clear, seating=layout.wall_sheet)
    pages.globals.update(
        _=_,
        plural=_.plural,
        all_of=all_of,
        language=language.get(),
        bracket=bracket,
        columns=COLUMNS,
        season_table=season_table,
        charts=charts,
        layout=layout,
        breakdown=breakdown,
        labels=labels,
        numbers=numbers,
        number=number,
        contents=contents,
        stats=contents.stats,
        duellists=headlines.duellists,
        most_players=MOST_PLAYERS,
        views=Views(contents.games, contents.names()),
    )
    script = (TEMPLATES / "report.js").read_text(encoding="utf-8")
    return pages.get_template("report.html").render(
        title=title or _title(contents),
        headlines=[*headlines.headlines(contents)],
        replays=replays or {},
        # The report gets shared, so it names files without their folders.
        problems=[(Path(each.log).name, each.kind) for each in contents.problems],
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        version=__version__,
    )


def _title(contents: Contents) -> str:
    if len(contents.events) == 1 and contents.events[0]:
        return contents.events[0]
    return _("Season") if headlines.opens_with_season(contents) else _("Results")
