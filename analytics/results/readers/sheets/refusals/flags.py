"""What a refused sheet's cells suggest for `--columns`. Each is tried before it is shown."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, groupby, permutations, product

from analytics.results.readers.columns import label, spoken
from analytics.results.readers.sheets.refusals.sample import Sample, mostly
from analytics.results.readers.sheets.shapes.codes import code
from analytics.results.readers.sheets.shapes.headings import roles_of
from analytics.results.readers.sheets.values import listed, mark

Flag = dict[str, int | list[int] | str]
"""For each role its column or columns, and for each setting its value."""


def rival_flags(sheet: Sample) -> Iterator[tuple[list[str], bool]]:
    """Groups of rival flags, the likeliest first, and whether any cell then says who won."""
    headings = sheet.headings if sheet.has_headings else [""] * len(sheet.headings)

    def spelt(role: str, value: int | list[int] | str) -> str:
        if not isinstance(value, str):
            columns = [value] if isinstance(value, int) else value
            value = "+".join(label(headings, at) for at in columns)
        return f"{spoken(role)}={value}"

    def spelt_out(flags: Iterable[Flag]) -> list[str]:
        return [",".join(spelt(*pair) for pair in flag.items()) for flag in flags]

    for ending in _by_results, _by_figures, _by_codes, _by_headings:
        flags = (flag for table in sheet.tables for flag in ending(sheet, table))
        yield spelt_out(_with_its_winner(sheet, flag) for flag in flags), True
    for shape in _as_player_rows, _as_lists, _as_a_column_each:
        yield spelt_out(shape(sheet)), True
    yield spelt_out(_in_order(sheet)), False


def _by_results(sheet: Sample, table: list[int]) -> Iterator[Flag]:
    if len(winners := sheet.winners(table)) == 1:
        yield _numbered("player", table) | {"winner": winners[0]}
    elif sheet.twins(sheet.results):
        yield from (sides | {"sets": sheet.results} for sides in _two_sides(table))
    else:
        yield from (sides | {"result": at} for sides in _two_sides(table) for at in sheet.results)


def _by_figures(sheet: Sample, table: list[int]) -> Iterator[Flag]:
    for figures in sheet.figures(table):
        role = "place" if all(map(_are_places, sheet.rows(*figures))) else "score"
        if len(figures) == 2 and len(table) in (2, 4):
            seats, figures = _matched(sheet, table, figures)
            yield from (sides | _numbered(role, figures) for sides in _two_sides(seats))
        elif len(figures) == len(table):
            yield _numbered("player", table) | _numbered(role, figures)


def _matched(sheet: Sample, table: list[int], figures: list[int]) -> tuple[list[int], list[int]]:
    """Two sides and their figures, in the columns' order unless their headings share words."""
    half = len(table) // 2

    def shared(way: tuple[list[int], list[int]]) -> int:
        seats, own = way
        return sum(len(sheet.words(at) & sheet.words(own[n // half])) for n, at in enumerate(seats))

    seatings = [[table[0], *others] for others in permutations(table[1:])]
    return max(product(seatings, [figures, figures[::-1]]), key=shared)


def _by_codes(sheet: Sample, table: list[int]) -> Iterator[Flag]:
    """A column of two or three short codes does not say which of them is whose win."""
    for at in sheet.spare(table):
        codes = {*(cells := [code(cell) for cell in sheet.cells[at] if cell])}
        if len(cells) < 2 * len(codes) and not sheet.is_about_results(at):
            continue
        draw = [each for each in ("0.5", "d", "e", "t", "x", "0") if each in codes][:1]
        draw = draw if len(codes) > 2 else []
        wins = sorted(codes - {*draw}, key=lambda each: (not mark(each), each))
        if len(wins) == 2 and all(len(each) < 3 or mark(each) is not None for each in wins):
            for sides in _two_sides(table):
                for order in wins, wins[::-1]:
                    yield sides | {"result": at, "codes": "+".join(order + draw)}


def _by_headings(sheet: Sample, table: list[int]) -> Iterator[Flag]:
    for at in filter(sheet.is_about_results, sheet.spare(table)):
        yield from (sides | {"result": at} for sides in _two_sides(table))


def _with_its_winner(sheet: Sample, flag: Flag) -> Flag:
    """Of two players, one who stands under `Winner` has won, even if the score is level."""
    if flag.keys() & {"player3", "partner1", "winner", "codes", "place1", "sets"}:
        return flag
    for won, lost in "12", "21":
        at = flag[f"player{won}"]
        if isinstance(at, int) and "winner" in roles_of(sheet.headings[at]):
            roles = {f"player{won}": "winner", f"player{lost}": "loser"}
            roles |= {f"score{won}": "score1", f"score{lost}": "score2", "result": "result"}
            return {new: flag[old] for old, new in roles.items() if old in flag}
    return flag


def _as_player_rows(sheet: Sample) -> Iterator[Flag]:
    """Columns whose runs are the games, a name that no run has twice, and a figure."""
    keys, runs = _games_as_runs(sheet)
    games = [[cells[run] for run in runs] for cells in sheet.cells]
    varied = [at for at, each in enumerate(games) if mostly([len({*game}) > 1 for game in each])]
    marks = [at for at in sheet.holding(lambda cell: mark(cell) is not None) if at in varied]
    endings = {
        "won": marks,
        "place": [at for at in varied if all(map(_are_places, games[at]))],
        "score": [at for at in varied if at in sheet.numbers],
    }

    def likeliest(role: str, columns: list[int]) -> list[int]:
        return [at for at in columns if role in roles_of(sheet.headings[at])] or columns

    ending = next(filter(endings.get, endings), "score")
    for player in likeliest("player", [at for at in _once_each(sheet, runs) if at not in marks]):
        for at in likeliest(ending, endings[ending]):
            yield keys | {"player": player, ending: at}


def _games_as_runs(sheet: Sample) -> tuple[Flag, list[slice]]:
    """The fewest columns that tell the games apart, such as a month and a number within it."""
    blocks = [at for at, cells in enumerate(sheet.cells) if _runs(cells)][:8]
    for count in 1, 2, 3:
        found: list[tuple[Flag, list[slice]]] = []
        for columns in combinations(blocks, count):
            keys = [*sheet.rows(*columns)]
            if len(runs := _runs(keys)) == len({*keys}) and _once_each(sheet, runs):
                roles = zip(("match", "group", "season"), columns[::-1], strict=False)
                found.append((dict(roles), runs))
        if found:
            return max(found, key=lambda each: len(each[1]))
    return {}, []


def _once_each(sheet: Sample, runs: list[slice]) -> list[int]:
    """The columns in which no run has a name twice."""
    games = {at: [sheet.cells[at][run] for run in runs] for at in sheet.names}
    return [at for at in games if all(len({*names}) == len(names) for names in games[at])]


def _as_lists(sheet: Sample) -> Iterator[Flag]:
    """A cell with all the players, in finishing order or beside one that names the winner."""
    for pair in combinations(sheet.names, 2):
        for players, winner in pair, pair[::-1]:
            games = [(listed(names), one) for names, one in sheet.rows(players, winner)]
            if mostly([len(names) > 1 and one in names for names, one in games]):
                yield {"players": players, "winner": winner}
    for at in sheet.holding(lambda cell: ">" in cell):
        yield {"players": at, "wins": "first"}


def _as_a_column_each(sheet: Sample) -> Iterator[Flag]:
    """Columns of numbers under what may be names, in a sheet that names nobody in its cells."""
    is_nameless = all("game" in roles_of(sheet.headings[at]) for at in sheet.names)
    headings = [sheet.headings[at] for at in sheet.numbers]
    are_names = all(re.fullmatch(r"[^\d_]{2,}", each) and not roles_of(each) for each in headings)
    if is_nameless and are_names and len(headings) > 1:
        yield {"scores": sheet.numbers}


def _in_order(sheet: Sample) -> Iterator[Flag]:
    """Where no column could say who won, the winner may be written first."""
    for table in sheet.tables:
        spare = sheet.spare(table)
        is_told = any({*sheet.cells[at]} <= {*"012"} or sheet.is_about_results(at) for at in spare)
        if is_told or sheet.results or sheet.mentions(table) or sheet.figures(table):
            continue
        if len(table) == 2:
            for won, lost in permutations(table):
                yield {"winner": won, "loser": lost}
        else:
            for sides in _numbered("player", table), *_two_sides(table):
                yield sides | {"wins": "first"}


def _two_sides(table: list[int]) -> Iterator[Flag]:
    """Singles or doubles."""
    if len(table) == 2:
        yield _numbered("player", table)
    elif len(table) == 4:
        yield dict(zip(("player1", "partner1", "player2", "partner2"), table, strict=True))


def _numbered(role: str, columns: list[int]) -> Flag:
    return {f"{role}{n}": at for n, at in enumerate(columns, 1)}


def _runs(cells: Sequence[object]) -> list[slice]:
    """The stretches of one value, if there are several and most have several rows."""
    rows = [[*run] for _cell, run in groupby(range(len(cells)), cells.__getitem__)]
    is_grouped = len(rows) > 1 and mostly([len(run) > 1 for run in rows])
    return [slice(run[0], run[-1] + 1) for run in rows] if is_grouped else []


def _are_places(cells: Sequence[str]) -> bool:
    found = [re.fullmatch(r"(\d\d?)\D{0,2}", cell) for cell in cells if cell]
    places = [int(each[1]) if each else 0 for each in found]
    return min(places, default=0) == 1 and max(places) <= len(places)
