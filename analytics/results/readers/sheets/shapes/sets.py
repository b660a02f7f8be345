"""A column for each set of a match, with cells such as `11-7`."""

import re
from collections.abc import Sequence

import numpy as np

from analytics.catalogue import _
from analytics.results.coded import Floats
from analytics.results.readers.columns import label
from analytics.results.readers.results import parse_result
from analytics.results.readers.sheets import values
from analytics.results.readers.sheets.cells.column import Column, on_line
from analytics.results.readers.sheets.shapes.body import Body
from analytics.results.readers.sheets.shapes.headings import roles_of, stem_of
from analytics.results.readers.spelling import quoted
from eventcore.errors import BadInput


def as_result(sets: Sequence[Column]) -> Column:
    """The sets that each side won, as in `2-1`; or a word that ended the match."""
    leads = np.stack([each.each(_lead_or_refuse, float) for each in sets])
    won, lost = (leads > 0).sum(0), (leads < 0).sum(0)
    size = len(sets) + 1
    texts = [f"{n // size}-{n % size}" for n in range(size * size)]
    result = Column(texts, won * size + lost, sets[0].lines).where(np.isnan(leads).all(0), "")
    for each in sets:
        for cell in each.used():
            if values.meaning(cell) in ("no-show", "unfinished"):
                result = result.where(each.each(cell.__eq__), cell)
    return result


def refuse_missed(body: Body) -> None:
    """Refuses unused columns of sets, if they would change a winner in the first rows."""
    headings, taken = body.layout.headings, [body.roles[r] for r in body.layout.numbered("set")]
    others, has_sets = [*body.suspects().values()], bool(taken)
    if not has_sets and "result" in body.roles:
        # `Satz 1` may have been given as the whole result, although there is a `Satz 2`.
        taken = [body.roles["result"]]
    stems = {stem_of(headings[at]) for at in taken} - {""}
    kin = [at for at in others if stem_of(headings[at]) in stems]
    if not (has_sets or kin) or "winner" in body.roles or body.layout.family == "fate":
        return
    scored = [at for at in others if _holds_scores(body.sample(at))]
    if not (missed := [at for at in scored if at in kin or not _is_a_clock(body.sample(at))]):
        return
    now, then = (_leader([*map(body.sample, columns)]) for columns in (taken, [*taken, *missed]))
    if (now != then).any():
        raise BadInput(
            _(
                "the column {heading} is not used, but its scores would change who won on line "
                '{line}. If they are sets, use --columns "sets={sets}" for the result; if not, '
                'add --columns "extra={keys}"',
                heading=quoted(headings[missed[0]] or label(headings, missed[0])),
                line=body.lines[(now != then).argmax()],
                sets="+".join(label(headings, at) for at in sorted([*taken, *missed])),
                keys="+".join(label(headings, at) for at in missed),
            )
        )


def _holds_scores(column: Column) -> bool:
    """A set that was not played may have a dash or a word in place of its score."""
    cells = [*filter(None, column.used())]
    return any(lead(cell) is not None for cell in cells) and all(map(_may_be_a_set, cells))


def _is_a_clock(column: Column) -> bool:
    """Times and durations look like sets, but no game lacks one."""
    return all(re.fullmatch(r"\d+:[0-5]\d", cell) for cell in column.used())


def _leader(sets: Sequence[Column]) -> Floats:
    """1 where the first side took more sets, and -1 where the second did."""
    leader: Floats = np.sign(np.nansum([np.sign(each.each(lead, float)) for each in sets], 0))
    return leader


def refuse_contrary(body: Body, won: Floats, scores: Floats, reason: Column) -> None:
    """Where another column decides, the sets must not favour the other side.

    `won` and `scores` have a row for each of the two sides, in the order that a set has them.
    """
    sets = [
        body.at(at)
        for heading, at in body.suspects().items()
        if any(role.startswith("set") for role in roles_of(heading))
    ]
    if not sets or "wins" in body.columns or "lowest" in body.columns:
        return
    by_sets = _leader(sets)
    by_result = np.sign(np.where(np.isnan(won[0]), scores[0] - scores[1], won[0] - won[1]))
    is_contrary = (by_sets != 0) & (abs(by_sets - by_result) > 0) & ~reason.each(bool)
    if is_contrary.any():
        raise on_line(
            body.lines[is_contrary.argmax()],
            _(
                "the sets and the result disagree on who won; correct the row, or add --columns "
                "wins=named if the result is right"
            ),
        )


def lead(cell: str) -> float | None:
    """By how much the first side won a set. A tie-break's points in brackets do not count."""
    written = parse_result(re.sub(r"\(\d+\)$", "", cell))
    if written and len(written.scores) == 2:
        return written.scores[0] - written.scores[1]
    return 0 if written and written.meaning == "draw" else None


def _may_be_a_set(cell: str) -> bool:
    written = parse_result(cell)
    return lead(cell) is not None or bool(written and written.meaning != "scores")


def _lead_or_refuse(cell: str) -> float | None:
    if not _may_be_a_set(cell):
        raise BadInput(_("{cell} is not the score of a set, such as 11-7", cell=quoted(cell)))
    return lead(cell)
