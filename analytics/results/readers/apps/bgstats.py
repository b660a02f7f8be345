"""The BG Stats app's JSON: a whole export, or plays shared as `.bgsplay`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Final

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from analytics.catalogue import _
from analytics.results.outcomes import ANONYMOUS
from analytics.results.plays import LeftOut, Play, Remark, Row
from analytics.results.readers.apps.seats import (
    date_of,
    filled,
    has_twice,
    score_of,
    seating,
    unread_dates,
    unread_scores,
)
from analytics.results.readers.deciding import decide
from analytics.results.readers.spelling import namesakes, tidy, told_apart
from eventcore.errors import BadInput, reason_of
from replays.files.decoding import read_text


class _Scoring(Struct, frozen=True):
    cooperative: bool = False
    lowest_wins: bool = False


# A play's `scoringSetting`: highest, lowest or no points; then the same for a cooperative play.
_SETTINGS: Final = {
    1: _Scoring(),
    2: _Scoring(lowest_wins=True),
    3: _Scoring(),
    **dict.fromkeys((4, 5, 6), _Scoring(cooperative=True)),
}


class _Location(Struct):
    id: int
    name: str | None = None


class _Expansion(Struct, rename="camel"):
    game_ref_id: int | None = None


class _Player(Struct, rename="camel"):
    id: int
    name: str | None = None
    is_anonymous: bool | None = None


class _Title(Struct, rename="camel"):
    id: int
    name: str | None = None
    cooperative: bool | None = None
    highest_wins: bool | None = None
    no_points: bool | None = None


class _Seat(Struct, rename="camel"):
    player_ref_id: int | None = None
    score: str | float | None = None
    winner: bool | None = None
    rank: int | None = None
    team: str | int | None = None
    seat_order: int | None = None
    start_player: bool | None = None
    new_player: bool | None = None
    role: str | None = None
    team_role: str | None = None


class _Play(Struct, rename="camel"):
    game_ref_id: int | None = None
    uuid: str | None = None
    play_date: str | None = None
    ignored: bool | None = None
    uses_teams: bool | None = None
    manual_winner: bool | None = None
    scoring_setting: int | None = None
    player_scores: list[_Seat] = []
    location_ref_id: int | None = None
    board: str | None = None
    """The app's one field for a board, a scenario or a variant."""
    duration_min: float | None = None
    rounds: float | None = None
    rating: float | None = None
    comments: str | None = None
    expansion_plays: list[_Expansion] | None = None


class _Export(Struct):
    players: list[_Player]
    games: list[_Title]
    plays: list[_Play]
    locations: list[_Location] = []


def read(path: Path) -> Iterator[Row]:
    try:
        export = msgspec.json.decode(read_text(path), type=_Export, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(
            _("it is not a whole BG Stats export: {error}", error=reason_of(error))
        ) from None
    given = {
        p.id: tidy(p.name or "") or f"Player {p.id}" for p in export.players if not p.is_anonymous
    }
    names = told_apart(given)
    titles = {title.id: title for title in export.games}
    yield Remark(_.later("read as a BG Stats export; a line is a play's place in its list"))
    yield from namesakes(given, names)
    names |= {player.id: ANONYMOUS for player in export.players if player.is_anonymous}
    locations = {location.id: location.name for location in export.locations}
    contested = {
        play.game_ref_id
        for play in export.plays
        if len({bool(seat.winner) for seat in play.player_scores}) > 1
    }
    for line, play in enumerate(export.plays, 1):
        if play.game_ref_id not in titles:
            raise BadInput(
                _(
                    "play {line} is of game {game}, which is not in the file",
                    line=line,
                    game=play.game_ref_id,
                )
            )
        title = titles[play.game_ref_id]
        row = _row(line, play, title, names, _scoring(play, title, title.id in contested))
        if isinstance(row, Play):
            added = (titles.get(each.game_ref_id or 0) for each in play.expansion_plays or ())
            extra = filled(
                location=locations.get(play.location_ref_id or 0),
                board=play.board,
                expansions=", ".join(sorted(each.name for each in added if each and each.name)),
                minutes=play.duration_min,
                rounds=play.rounds,
                rating=play.rating,
                comments=play.comments,
            )
            row = replace(row, extra=extra)
        yield row
    yield from unread_dates([(n, play.play_date) for n, play in enumerate(export.plays, 1)])
    yield from unread_scores(
        [(n, seat.score) for n, play in enumerate(export.plays, 1) for seat in play.player_scores]
    )


def _scoring(play: _Play, title: _Title, is_contested: bool) -> _Scoring:
    """The play's own setting, or else its title's.

    The app marks a tie as a win for all. Without level scores, or other plays of the title that
    somebody lost, it is likelier that they won together.
    """
    if play.scoring_setting in _SETTINGS:
        return _SETTINGS[play.scoring_setting]
    scores = {score_of(seat.score) for seat in play.player_scores}
    may_be_tie = is_contested or (len(scores) == 1 and None not in scores)
    have_all_won = all(seat.winner for seat in play.player_scores)
    return _Scoring(
        cooperative=bool(title.cooperative) or (have_all_won and not may_be_tie),
        lowest_wins=title.highest_wins is False and not title.no_points,
    )


def _row(
    line: int, play: _Play, title: _Title, known: dict[int, str], scoring: _Scoring
) -> Play | LeftOut:
    listed = play.player_scores
    order, in_seat_order = seating(
        [seat.seat_order for seat in listed], [bool(seat.start_player) for seat in listed]
    )
    seats = [listed[at] for at in order]
    for seat in seats:
        if seat.player_ref_id and seat.player_ref_id not in known:
            raise BadInput(
                _(
                    "play {line} has player {player}, who is not in the file",
                    line=line,
                    player=seat.player_ref_id,
                )
            )
    names = tuple(known.get(seat.player_ref_id or 0, ANONYMOUS) for seat in seats)
    game, date = tidy(title.name or "") or None, date_of(play.play_date)

    def left_out(reason: str) -> LeftOut:
        return LeftOut(line, reason, ", ".join(filter(None, names)), (), game, date)

    if play.ignored:
        return left_out("ignored")
    if not seats:
        return left_out("no players")
    if has_twice(names):
        return left_out("same player")
    # The app keeps the teams of an earlier play in one that has none.
    teams = ["" if s.team is None else str(s.team) for s in seats] if play.uses_teams else []
    outcome = decide(
        len(seats),
        won=[bool(seat.winner) for seat in seats],
        places=[seat.rank for seat in seats],
        scores=[score_of(seat.score) for seat in seats],
        teams=teams,
        lowest_wins=scoring.lowest_wins,
        cooperative=(len(set(teams)) == 1 and all(teams))
        or (scoring.cooperative and (len(set(teams)) < 2 or all(seat.winner for seat in seats))),
    )
    is_withheld = play.manual_winner and not any(seat.winner or seat.rank for seat in seats)
    if not outcome or (is_withheld and not outcome.cooperative):
        return left_out("no result")
    return Play(
        line,
        replace(outcome, players=names),
        in_seat_order=in_seat_order,
        game=game,
        date=date,
        id=play.uuid.lower() if play.uuid else None,
        seat_extras=tuple(
            filled(role=seat.role, team_role=seat.team_role, new=seat.new_player) for seat in seats
        ),
    )
