"""Results from outside the rules, as an organiser types them."""

import re
from collections.abc import Mapping, Sequence
from typing import Final, Self

from msgspec import Struct
from msgspec.structs import replace

from eventcore.errors import BadInput, Refusal
from eventcore.log import remarks
from eventcore.log.history import History
from eventcore.log.records import Cause, DeclaredResult, Reopened
from eventcore.play import turns
from eventcore.rules.notation import plain_words, spelt_alike
from eventcore.rules.teams import Teams, parts_partners, with_partners
from eventcore.rules.values import Result, is_lower_better
from eventcore.translation import _, all_of

_GIVING_UP: Final[dict[str, Cause]] = {
    "resign": "resignation",
    "forfeit": "forfeit",
    "no-show": "no-show",
}
_DRAWS: Final = ("draw", "1/2-1/2", "½-½", "0.5-0.5")
_WINS: Final = {"1-0": 1, "0-1": 2}
_WINNER: Final = re.compile(r"(?<=\d)[\s,]+(?:winner|gana(?:dora?)?)\s+", re.IGNORECASE)
_SPANISH: Final = {
    "empate": "draw",
    "tablas": "draw",
    "nadie": "nobody",
    "ninguno": "none",
    "victoria": "win",
}
_SPANISH_BEFORE_A_NAME: Final = {
    r"^\s*ganan?": "win:",
    r"^\s*abandona": "resign:",
    r"^\s*sanci[oó]n": "forfeit:",
    r"(?:^\s*|(?<=[\d,;]\s)|(?<=\d[,;]))(?:ausente|incomparecencia)": "no-show:",
}

Seats = dict[int, str]
"""The name in each seat."""


class Ended(Struct, frozen=True):
    """The game was played, by all but whoever sat in the seat `absent`."""

    result: Result
    absent: int | None = None

    @classmethod
    def with_scores(cls, result: Result, scores: Mapping[int, int], absent: int | None) -> Self:
        """`scores` are by seat, for all who played or for none.

        A log has a score for every seat. The absent player's is worse than all the others,
        whichever way they run, so that their place is last. It is 0 if that will do.
        """
        if not scores:
            return cls(result, absent)
        winners = [n for n, seat in enumerate(scores, 1) if seat in result.winners]
        if is_lower_better(winners, [*scores.values()]):
            none = max(0, max(scores.values()) + 1)
        else:
            none = min(0, min(scores.values()) - 1)
        seats = range(1, len(scores) + 1 + bool(absent))
        return cls(replace(result, scores=tuple(scores.get(n, none) for n in seats)), absent)


class GaveUp(Struct, frozen=True):
    seats: tuple[int, ...]
    cause: Cause


class TakenBack(Struct, frozen=True):
    pass


Said = Ended | GaveUp | TakenBack
"""What somebody says of how a game ended."""


def declare(history: History, said: Said, reason: str = "") -> DeclaredResult | Reopened:
    match said:
        case Ended(result, absent):
            if parts_partners(history.game.teams, result.winners, result.scores):
                raise BadInput(_("partners win or lose together, and each has the team's score"))
            cause: Cause = "correction" if history.result else "report"
            return remarks.declare(history, result, cause, reason, absent)
        case GaveUp(seats, cause):
            return remarks.give_up(history, seats, cause, reason)
    return remarks.reopen(history, reason)


def resign(history: History, seat: int | None = None) -> DeclaredResult:
    """Gives up for a person's seat, or by default for the person who is to move."""
    turns.require_unfinished(history)
    seat = seat or turns.person_to_move(history)
    if not seat or not turns.is_person(history, seat):
        raise Refusal("not-your-move", _.later("it is not your move"))
    return remarks.give_up(history, [seat])


def read(
    text: str,
    names: Sequence[str],
    *,
    is_cooperative: bool = False,
    teams: Teams = (),
    winner: str | None = None,
    counts_scores: bool = False,
) -> Said:
    """Reads `win:WHO`, `draw`, `1-0`, `no-show:WHO`, `Ana=52,Leo=47` and the like, or `none`.

    With scores, `winner` is who won if it is not simply the highest. It may also follow them in
    the text, as `winner NAME` or `gana NAME`. `1-0` says only who won, unless it `counts_scores`.
    Any of a team's players stands for the team.
    """
    seats = dict(enumerate(names, 1))
    if winner is None and not _called(seats, text, exactly=True):
        text, *named = _WINNER.split(text, maxsplit=1)
        winner = next(iter(named), None)
    text, winner = _in_english(seats, text), winner and _in_english(seats, winner)
    if text.strip().lower() == "none" and not _called(seats, text):
        return TakenBack()
    word, colon, who = text.partition(":")
    if (cause := _GIVING_UP.get("".join(word.lower().split()))) and colon and not winner:
        return GaveUp(_seats(seats, who), cause)
    absent = None
    if found := re.fullmatch(r"(.+?)[\s,;]+no-show:(.+)", text, re.IGNORECASE | re.DOTALL):
        text, (absent, *others) = found[1], _seats(seats, found[2])
        if teams:
            raise BadInput(_("a no-show loses for the whole team, so write only no-show:NAME"))
        if others:
            raise BadInput(_("only one can be missing from a game that the others played"))
    present = {seat: name for seat, name in seats.items() if seat != absent}
    is_a_win = "".join(text.split()) in _WINS and not counts_scores
    scores = {} if is_a_win else _scores(present, text, teams)
    if winner is not None and not scores:
        raise BadInput(_("a winner is named only beside scores; write win:NAME"))
    if not scores or winner is not None:
        result = _result(present, winner or text, is_cooperative, teams)
    elif is_cooperative:
        raise BadInput(
            _("scores do not say how a cooperative game ended: add --winner win or nobody")
        )
    else:
        result = best_of(scores)
    return Ended.with_scores(result, scores, absent)


def best_of(scores: Mapping[int, int], *, lowest_wins: bool = False) -> Result:
    """Who won by the scores of some seats. The result itself has no scores."""
    best = Result.of_scores(scores.values(), lowest_wins=lowest_wins)
    return Result(best.kind, tuple([*scores][n - 1] for n in best.winners))


def _in_english(seats: Seats, text: str) -> str:
    """Spanish words are taken in any language, unless they are somebody's name."""
    if _called(seats, text):
        return text
    for spanish, english in _SPANISH_BEFORE_A_NAME.items():
        text = re.sub(rf"{spanish}[\s:]+", english, text, count=1, flags=re.IGNORECASE)
    return _SPANISH.get(text.strip().lower(), text)


def _result(seats: Seats, text: str, is_cooperative: bool, teams: Teams) -> Result:
    word, colon, who = text.partition(":")
    word = "".join(word.lower().split())
    if word == "nobody":
        return Result("nobody")
    if is_cooperative:
        if text.strip().lower() != "win":
            raise BadInput(
                _("players of a cooperative game share their result: write win or nobody")
            )
        return Result("win", (*seats,))
    if word in _DRAWS:
        return Result("draw")
    if word in _WINS:
        if len(rivals := teams or [[seat] for seat in seats]) != 2:
            raise BadInput(_("{word} is for two players; write win:NAME", word=word))
        return Result("win", tuple(sorted(rivals[_WINS[word] - 1])))
    named = _seats(seats, who if word == "win" and colon else text)
    return Result("win", with_partners(teams, named))


def _scores(seats: Seats, text: str, teams: Teams) -> dict[int, int]:
    """By seat, from `Ana=52,Leo=47`, or from `52-47` in the order of the seats or of the teams.

    It is empty if the text is neither.
    """
    several = "+" if len(seats) > 1 else "*"
    is_bare = re.fullmatch(rf"\s*\d{{1,9}}([-–\s]+\d{{1,9}}){several}\s*", text)
    if is_bare and not _called(seats, text, exactly=True):
        found = [*map(int, re.findall(r"\d+", text))]
        if len(found) == len(teams):
            return dict(zip(seats, Result.of_teams(teams, found).scores, strict=True))
        if teams:
            raise BadInput(_("give one score for each of the {teams} teams", teams=len(teams)))
        if len(found) != len(seats):
            raise BadInput(
                _(
                    "'{text}' has {found} scores, and the game {seats} players",
                    text=text,
                    found=len(found),
                    seats=len(seats),
                )
            )
        return dict(zip(seats, found, strict=True))
    if "=" not in text or _called(seats, text.removeprefix("win:"), exactly=True):
        return {}
    scores: dict[int, int] = {}
    # A name may hold a comma, so only one that follows a score parts two players.
    for part in re.split(r"(?<=\d)\s*[,;](?=.*=)", text.strip().rstrip(",;")):
        who, _equals, score = (each.strip() for each in part.rpartition("="))
        if not re.fullmatch(r"[-+]?\d{1,9}", score):
            raise BadInput(
                _("'{text}': write NAME=SCORE, with a whole number as the score", text=part.strip())
            )
        for seat in _seats(seats, who):
            if seat in scores:
                raise BadInput(_("{name} has two scores", name=seats[seat]))
            scores[seat] = int(score)
    for seat, own in [*scores.items()]:
        scores = dict.fromkeys(with_partners(teams, [seat]), own) | scores
    if missing := [name for seat, name in seats.items() if seat not in scores]:
        if teams:
            raise BadInput(_("give one score for each of the {teams} teams", teams=len(teams)))
        raise BadInput(
            _(
                "there is no score for {missing}; if absent, add no-show:NAME",
                missing=all_of(missing),
            )
        )
    return dict(sorted(scores.items()))


def _seats(seats: Seats, text: str) -> tuple[int, ...]:
    """The seats that a list of names or seat numbers means."""
    meant = set()
    for word in [text] if _called(seats, text) else text.split(","):
        found = _called(seats, word)
        if len(found) > 1:
            raise BadInput(
                _(
                    "'{word}' could be seat {one} or seat {other}",
                    word=word,
                    one=found[0],
                    other=found[1],
                )
            )
        if not found:
            raise BadInput(
                _(
                    "'{word}' is neither a result nor one of {names}; write win:NAME, draw, "
                    "nobody, scores such as 52-47, no-show:NAME or resign:NAME",
                    word=word.strip(),
                    names=", ".join(seats.values()),
                )
            )
        meant.update(found)
    return tuple(sorted(meant))


def _called(seats: Seats, word: str, *, exactly: bool = False) -> list[int]:
    """By name or number, then without case or accents, then by one word of a name."""
    word, plain = word.strip(), plain_words(word)
    if found := [seat for seat, name in seats.items() if word == name]:
        return found if exactly else sorted({*found, *(n for n in seats if word == str(n))})
    if exactly:
        return []
    alike = spelt_alike(word, seats.values())
    return (
        [seat for seat in seats if word == str(seat)]
        or [seat for seat, name in seats.items() if name in alike]
        or [
            seat
            for seat, name in seats.items()
            if len(plain) == 1 and plain[0] in plain_words(name)
        ]
    )
