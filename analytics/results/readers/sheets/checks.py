"""The third step: the checks that every reading must pass, built in or the user's own."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Final

import numpy as np

from analytics.catalogue import _
from analytics.results.coded import Bools, distinct
from analytics.results.outcomes import Outcome
from analytics.results.plays import LeftOut
from analytics.results.readers.results import CHESS, parse_result
from analytics.results.readers.sheets.cells.column import Column, on_line
from analytics.results.readers.sheets.endings import Endings
from analytics.results.readers.sheets.reading import Reading, RolesInDoubt, Unused, by_chair, tables
from analytics.results.readers.sheets.shapes.crosstables import MEETING
from analytics.results.readers.sheets.shapes.headings import PARTNER
from analytics.results.readers.sheets.shapes.naming import whom
from analytics.results.readers.sheets.shapes.sets import lead
from analytics.results.readers.sheets.values import is_numeric, mark
from analytics.results.readers.spelling import as_name, bare, folded, quoted
from eventcore.errors import BadInput
from eventcore.translation import Phrase, all_of

_ERROR: Final = re.compile(r"#[¡¿]?[A-ZÑ/0_]{3,}[!?]|#N/?[A-Z]|#NV|#{3,}|Err:\d{3}")
_RESULT_OR_DATE: Final = re.compile(
    r"[\d½/.,]+ ?[-–:] ?[\d½/.,]+|(?:\d+[-/]\d+[-/]\d+|\d\d?\.\d\d?\.\d{4})(?:[ T].*)?"
)
_NOBODY: Final = re.compile(r"NA|nan|null|None|.*\b(?:bye|BYE)\b.*")
"""What programs write for an empty seat, though each could be a name."""
_BYSTANDERS: Final = re.compile(
    r"country|city|venue|host|location|referee|arbiter|umpire|judge|owner|scorer|dealer|by$"
    r"|pais|ciudad|sede|anfitrion|arbitro|dueno"
)
"""Headings under which a player's name is no sign that they played."""
_SEAT: Final = re.compile(
    r"(?:winner|loser|player|jugador)\d|(?:opponent|rival|oponente|other|otro|guest|invitad[oa]"
    r"|third|fourth|spieler|joueur|giocatore|jogador|speler)(?:\d|name|player)?"
)
"""Headings under which any name is a player's, even one who is seen nowhere else."""
_THINGS: Final = re.compile(
    r"map|faction|deck|opening|colou?r|role|character|surface|court|stage|club|team|type|mode"
    r"|variant|format|scenario|expansion|level|reason|method|victory|note|comment|sport|place"
    r"|faccion|mazo|apertura|personaje|pista|fase|equipo|tipo|modo|escenario|nivel|motivo|lugar"
)
"""Headings under which a word that is no known player's name is surely no player's."""


def check_players(reading: Reading, columns: Mapping[str, str]) -> None:
    players = reading.seats.player
    names = players.used()
    # One bot may well be called 2b1.
    has_meetings = 4 * sum(bool(MEETING.fullmatch(name)) for name in names) > len(names)

    def is_odd(name: str) -> bool:
        is_meeting = has_meetings and MEETING.fullmatch(name)
        return bool(_RESULT_OR_DATE.fullmatch(name) or is_meeting or _NOBODY.fullmatch(name))

    if any(map(_ERROR.fullmatch, names)):
        row = int(players.each(lambda name: bool(_ERROR.fullmatch(name))).argmax())
        raise on_line(
            players.lines[row],
            _(
                "{cell} is a formula's error, and not a player; correct the cell",
                cell=quoted(players.at(row)),
            ),
        )
    if "names" not in columns and any(map(is_odd, names)):
        row = int(players.each(is_odd).argmax())
        raise RolesInDoubt(
            _(
                "line {line}: {cell} does not look like a player's name. If it is one, add "
                "--columns names=any",
                line=players.lines[row],
                cell=quoted(players.at(row)),
            )
        )
    keys = players.mapped(folded).codes.astype(np.int32)
    guests = np.flatnonzero(~players.each(bool))
    keys[guests] = -1 - guests
    for games, chairs in reading.tables:
        seated = by_chair(keys, chairs) if len(chairs) == 2 else np.sort(keys[chairs], 0)
        if (twice := seated[1:] == seated[:-1]).any():
            game = int(twice.any(0).argmax())
            seat = (keys[chairs[:, game]] == seated[twice[:, game].argmax(), game]).argmax()
            name = players.at(chairs[seat, game])
            both = _("{name} is both players", name=name)
            raise on_line(
                reading.lines[games[game]],
                both if len(chairs) == 2 else _("{name} plays twice", name=name),
            )


def check_unused(reading: Reading) -> Iterator[Phrase]:
    """Refuses a column that holds a missed seat or game, and names any that could hold people."""
    names = reading.seats.player.used() if reading.unused else []
    players = {folded(name) for name in names if len(name) > 1 and not is_numeric(name)}
    has_ids = 2 * sum(map(str.isdecimal, names)) > len(names)
    styles = {*map(_style, names)}
    doubted, missed = [], []
    for unused in reading.unused:
        column, heading = unused.cells, bare(unused.heading)
        if unused.heading.startswith("#") and 2 * column.each(_is_result).sum() > len(column):
            raise BadInput(
                _(
                    "the column {heading} is not used, but holds results. If a row has several "
                    'games, give a --reading; if not, add --columns "extra={key}"',
                    heading=quoted(unused.heading),
                    key=unused.label,
                )
            )
        if _BYSTANDERS.search(heading) or not (filled := column.each(bool).sum()):
            continue
        is_seat = bool(_SEAT.fullmatch(heading) or PARTNER.search(heading))
        is_seat |= unused.is_like_a_seat
        is_player = column.each(lambda cell: folded(cell) in players)
        if has_ids and (is_seat or _avoids_its_players(reading, column)):
            is_player |= column.each(lambda cell: as_name(cell).isdecimal())
        is_name = column.each(_may_be_a_name)
        if not is_seat:
            is_name &= column.each(lambda c: _style(c) in styles) & (not _THINGS.search(heading))
        is_placed = _in_own_game(reading, column) if is_player.any() else is_player
        if _SEAT.fullmatch(heading):
            # Somebody with one opponent is at a table of two.
            is_placed = is_placed & (reading.sizes[: len(column)] <= 2)
        has_regulars = len(column[is_player & ~is_placed].used()) > 1
        if is_seat or unused.is_next_seat or has_regulars or filled <= unused.room:
            is_player = is_player | is_name
        if 2 * (strangers := is_player & ~is_placed).sum() >= filled:
            missed.append((unused, int(strangers.argmax())))
        elif (is_name & ~is_placed).sum() == filled:
            doubted.append(quoted(unused.heading))
    if missed:
        raise _missed_seat(*missed[0], [unused for unused, _row in missed])
    if doubted:
        yield Phrase(
            lambda: _.plural(
                "the column {headings} is assumed not to name more players",
                "the columns {headings} are assumed not to name more players",
                len(doubted),
                headings=all_of(doubted),
            )
        )


def _avoids_its_players(reading: Reading, column: Column) -> bool:
    """Goals may equal a player's number by chance, but another seat nearly never does."""
    seated = reading.seats.player[: reading.sizes[: len(column)].sum()]
    games = Counter(map(seated.at, range(len(seated))))
    by_chance = column.each(lambda cell: games[as_name(cell)] if cell else 0, int).mean()
    return bool(by_chance >= 5 and 10 * _in_own_game(reading, column).sum() <= by_chance)


def _missed_seat(unused: Unused, row: int, every: list[Unused]) -> BadInput:
    roles = unused.roles
    if is_partner := any(role.startswith("partner") for role in roles):
        both = {r: at for each in every[::-1] for r, at in each.roles.items() if "partner" in r}
        roles = dict(sorted(both.items()))
    flag = ",".join(map("=".join, roles.items()))
    if is_partner:
        cure = _('If they are partners, add --columns "{flag}"', flag=flag)
    elif flag:
        cure = _('If they played, add --columns "{flag}"', flag=flag)
    else:
        cure = _("If they played, give a --reading")
    return BadInput(
        _(
            "the column {heading} is not used, but may hold players, such as {name} on line "
            '{line}. {cure}; if they did not play, add --columns "extra={key}"',
            heading=quoted(unused.heading),
            name=unused.cells.at(row),
            line=unused.cells.lines[row],
            cure=cure,
            key=unused.label,
        )
    )


def _style(name: str) -> tuple[bool, bool]:
    """Codes such as `B12` and `ESP` are no names, unless some players are written like that."""
    return name.isupper(), any(map(str.isdigit, name))


def _may_be_a_name(cell: str) -> bool:
    is_word = len(cell) > 1 and cell[0].isalpha() and len(cell.split()) <= 4
    return is_word and mark(cell) is None and parse_result(cell) is None


def _is_result(cell: str) -> bool:
    written = parse_result(cell)
    return bool(written and written.scores in CHESS)


def _in_own_game(reading: Reading, column: Column) -> Bools:
    found = np.zeros(len(column), bool)
    for games, chairs in tables(reading.sizes[: len(column)]):
        found[games] = whom(column[games], [reading.seats.player[seats] for seats in chairs]).any(0)
    return found


def check_scores(
    reading: Reading, endings: Endings, columns: Mapping[str, str]
) -> Iterator[Phrase]:
    """A title's winners should all have the highest score, or all the lowest."""
    if np.isnan(reading.seats.score).all():
        return
    count = len(reading.sizes)
    compared, highest, lowest, level = np.zeros((4, count), bool)
    wins = [
        each if isinstance(each, Outcome) and not each.cooperative else None
        for each in endings.distinct
    ]
    is_won = endings.games([bool(each and each.winners) for each in wins])
    has_teams = endings.games([bool(each and each.teams) for each in wins])
    for games, chairs in reading.tables:
        scores = reading.seats.score[chairs]
        if (is_scored := is_won[games] & ~np.isnan(scores).any(0)).any():
            winner = np.array(
                [each.winners[0] - 1 if each and each.winners else 0 for each in wins]
            )
            own = scores[winner[endings.which[games]], np.arange(len(games))]
            highest[games], lowest[games] = own == scores.max(0), own == scores.min(0)
            level[games] = is_scored & highest[games] & lowest[games]
            # A team's players may each have their own part of its score.
            is_parted = has_teams[games] & ~(
                (scores == scores.max(0)) | (scores == scores.min(0))
            ).all(0)
            compared[games] = is_scored & ~is_parted & ~endings.is_by_scores[games]
    if level.any() and reading.cooperative is not None:
        yield _.later(
            "games with a winner but a level score ({count:,}, first on line {line}) "
            "count as won; for a draw, write draw as the result",
            count=int(level.sum()),
            line=reading.lines[level.argmax()],
        )
    if columns.get("wins") == "named" or not compared.any():
        return
    titles = distinct(reading.about.game.mapped(bare).codes)[1]
    is_low = (np.bincount(titles, compared & lowest) > np.bincount(titles, compared & highest))[
        titles
    ]
    is_low = endings.lowest_wins | (is_low & (columns.get("wins") != "highest"))
    if odd := int((is_odd := compared & ~np.where(is_low, lowest, highest)).sum()):
        said = _.later(
            "the winner does not have the best score in {odd:,} of {count:,} games, first on "
            "line {line}; if the winners are right, add --columns wins=named",
            odd=odd,
            count=int(compared.sum()),
            line=reading.lines[is_odd.argmax()],
        )
        if odd > 1 and 3 * odd > compared.sum():
            raise BadInput(str(said))
        yield said


def check_draws(reading: Reading, endings: Endings) -> Iterator[Phrase]:
    """Warns of an unused column that may settle the draws, as a shoot-out does."""
    kinds = np.array([getattr(each, "kind", "") for each in endings.distinct])
    for unused in reading.unused:
        column = unused.cells
        own, is_filled = kinds[endings.which[: len(column)]], column.each(bool)
        if not is_filled.any() or (own[is_filled] != "draw").any() or "win" not in own:
            continue
        is_figure = column.each(lambda cell: is_numeric(cell) or lead(cell) is not None)
        if (is_figure | _in_own_game(reading, column))[is_filled].all():
            yield _.later(
                "the column {heading} is filled only in drawn games, first on line {line}, and "
                "they count as draws. If it says who won them, give a --reading; if not, add "
                '--columns "extra={key}"',
                heading=quoted(unused.heading),
                line=column.lines[is_filled.argmax()],
                key=unused.label,
            )


def is_sorted_by_result(endings: Endings) -> bool:
    """Whether the first or the last column wins nine games in ten, and not by chance."""
    games = firsts = lasts = 0
    chance = 1.0
    for each, count in zip(endings.distinct, np.bincount(endings.which).tolist(), strict=False):
        if isinstance(each, Outcome) and each.winners and not each.cooperative:
            games += count
            firsts += count * (1 in each.winners)
            lasts += count * (len(each.players) in each.winners)
            chance *= (len(each.winners) / len(each.players)) ** count
    return chance < 0.05 and 10 * max(firsts, lasts) >= 9 * games


def check_any_game(endings: Endings, left_out: list[LeftOut]) -> None:
    """If no row has two players and a result, the sheet was surely misread."""
    reasons = {
        getattr(endings.distinct[n], "reason", "")
        for n in np.flatnonzero(np.bincount(endings.which))
    }
    reasons = reasons or {row.reason for row in left_out}
    if reasons and reasons <= {"no result", "no opponent", "no players"}:
        raise RolesInDoubt(_("no row has both players and a result"))


def check_cooperation(endings: Endings) -> Iterator[Phrase]:
    """Warns of games that are read as cooperative although the sheet does not say so."""
    kinds = [
        isinstance(e, Outcome) and e.cooperative and len(e.players) > 1 for e in endings.distinct
    ]
    if count := int(endings.games(kinds).sum()):
        yield _.later(
            "games that everybody or nobody won ({count:,}) are read as cooperative; "
            "if they are draws, add --columns shared=draw",
            count=count,
        )
