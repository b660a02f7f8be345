"""A refusal shows the first rows, what could not be settled, and the flags that would settle it."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import dropwhile
from typing import Final

from analytics.catalogue import _
from analytics.results.readers.columns import NUMBERED, SETTINGS, parse_columns, spoken
from analytics.results.readers.sheets.cells.table import Tab, letters
from analytics.results.readers.sheets.reading import RolesInDoubt, Unsettled
from analytics.results.readers.sheets.refusals.flags import rival_flags
from analytics.results.readers.sheets.refusals.sample import Sample
from analytics.results.readers.sheets.shapes import Shape
from analytics.results.readers.sheets.shapes.layout import index_of, wanted
from analytics.results.readers.sheets.shapes.roles import Layout
from analytics.results.readers.spelling import bare, quoted
from eventcore.errors import BadInput
from eventcore.safe_text import printable

SHOWN_ROWS: Final = 5
SHOWN_COLUMNS: Final = 12
MOST_RIVALS: Final = 4

_ROLES: Final = _.later(
    "Say which is which with --columns ROLE=HEADING, where the roles are first, second and result "
    "(or winner, or score1 and score2; in doubles also partner1 and partner2); or match, player "
    "and score; or players and winner; or scores=Ana+Leo for a column for each player. #3 names "
    "the third column"
)

Trial = Callable[[Tab, Mapping[str, str]], str]
"""Reads and checks a sheet, and tells its first game."""


def why_no_shape(tab: Tab, columns: Mapping[str, str]) -> BadInput:
    sample = Sample(tab.top, columns)
    if not tab.top:
        return BadInput(_("the sheet is empty"))
    if all(sum(map(bool, cells)) < 2 for _line, cells in tab.top):
        return BadInput(
            _(
                "no row has more than one cell. Separate the players and the result with commas, "
                "semicolons or tabs"
            )
        )
    shown = _(
        "Line {line} has {headings}",
        line=sample.line,
        headings=", ".join(quoted(each) for each in sample.headings if each),
    )
    for role, heading in wanted(columns):
        if index_of(dict(tab.top)[sample.line], heading) is None:
            cause = _(
                "no column is called {heading}, for {role}. {shown}",
                heading=quoted(heading),
                role=spoken(role),
                shown=shown,
            )
            return RolesInDoubt(cause)
    counts = Counter(
        found[1] for role, _heading in wanted(columns) if (found := NUMBERED.match(role))
    )
    if counts["player"] > (figures := max(counts["score"], counts["place"])) > 0:
        return RolesInDoubt(
            _(
                "--columns names {players} players, but gives scores or places for {figures}",
                players=counts["player"],
                figures=figures,
            )
        )
    return RolesInDoubt(
        _("no row names the columns of the players and the result. {shown}", shown=shown)
    )


@contextmanager
def explaining(
    tab: Tab, columns: Mapping[str, str], trial: Trial, shape: Shape | None = None
) -> Iterator[None]:
    """Adds to an error the first rows, and the flags that pass the trial or a reading to begin."""
    try:
        with showing(tab):
            yield
    except BadInput as error:
        if isinstance(shape, Layout):
            error.add_note(_("The columns were taken as {roles}.", roles=shape.described()))
        sample, cure = Sample(tab.top, columns), str(error)
        if isinstance(error, RolesInDoubt):
            cure = _offer(tab, sample, columns, trial) or error.advice
            error.args = (f"{error}. {cure or _ROLES}",)
        # Where a flag is the cure, a reading would only distract.
        if tab.top and "--columns" not in cure:
            error.add_note(_("If --columns cannot describe this sheet, --reading FILE.sql can."))
            for table in sample.tables[:1]:
                error.add_note(
                    _("Begin with this, and change each NULL to whether that player won:")
                )
                error.add_note(f"  {_begun(sample, table)}")
        raise


def _offer(tab: Tab, sample: Sample, columns: Mapping[str, str], trial: Trial) -> str:
    """Of the likeliest flags, those that pass every check, each with what it would mean."""
    settings = {key: columns[key] for key in columns if key in SETTINGS}
    questions: dict[str, str] = {}

    def passing(flag: str) -> Iterator[str]:
        try:
            if not _reverses(offered := parse_columns([flag]), columns):
                yield f'--columns "{flag}" ({trial(tab, settings | offered)})'
        except Unsettled as question:
            for choice in SETTINGS[question.setting]:
                for offer in passing(f"{flag},{question.setting}={choice}"):
                    questions[question.setting] = str(question)
                    yield offer
        except BadInput:
            return

    for rivals, is_told in rival_flags(sample):
        if offers := [offer for flag in rivals[:MOST_RIVALS] for offer in passing(flag)]:
            flags = _(", or ").join(offers)
            said = (
                _("The cells would fit {flags}", flags=flags)
                if is_told
                else _(
                    "No column says who won. If the order of the players does, use {flags}",
                    flags=flags,
                )
            )
            asked = (
                _("The choice of {setting} answers this: {question}", setting=key, question=text)
                for key, text in questions.items()
            )
            return ". ".join([said, *asked])
    return ""


def _reverses(offered: Mapping[str, str], given: Mapping[str, str]) -> bool:
    """Whether the user's losers would be taken for winners, or the other way round."""
    opposites = ("winner", "loser"), ("loser", "winner")
    return any(
        one in offered and bare(offered[one]) == bare(given.get(other, ""))
        for one, other in opposites
    )


def _begun(sample: Sample, table: list[int]) -> str:
    """A SELECT in which a row is a game. It leaves the winners to the user."""
    players, nobody = ", ".join(map(_letters, table)), ", ".join(["NULL"] * len(table))
    return (
        f"SELECT line, line AS match, unnest([{players}]) AS player, unnest([{nobody}]) AS won "
        f"FROM sheet WHERE line > {sample.line if sample.has_headings else 0}"
    )


def _letters(at: int) -> str:
    return letters(at).strip('"')


@contextmanager
def showing(tab: Tab, headings: list[str] | None = None) -> Iterator[None]:
    """Adds the first rows below any titles to an error, as its notes."""
    try:
        yield
    except BadInput as error:
        names = headings or [*map(_letters, range(tab.width))]
        table = [*dropwhile(lambda row: sum(map(bool, row[1])) < 2, tab.top)] or tab.top
        rows = [["line", *names], *([str(line), *row] for line, row in table[:SHOWN_ROWS])]
        shown = [[printable(cell)[:20] for cell in row[: SHOWN_COLUMNS + 1]] for row in rows]
        widths = [max(map(len, column)) for column in zip(*shown, strict=True)]
        for row in shown if tab.top else ():
            error.add_note("  ".join(map(str.ljust, row, widths)).rstrip())
        raise
