"""Results from outside the rules, as an organiser types them."""

import re
from typing import Final

from msgspec.structs import replace

from eventcore.errors import BadInput
from eventcore.language import all_of
from eventcore.log.records import Cause, DeclaredResult
from eventcore.play.match import Match
from eventcore.rules.notation import plain_words
from eventcore.rules.values import Result

_GIVING_UP: Final[dict[str, Cause]] = {
    "resign": "resignation",
    "forfeit": "forfeit",
    "no-show": "no-show",
}
_DRAWS: Final = ("draw", "1/2-1/2", "½-½", "0.5-0.5")
_WINS: Final = {"1-0": 1, "0-1": 2}


def declare(match: Match, text: str, reason: str = "", winner: str | None = None) -> DeclaredResult:
    """Records `win:WHO`, `draw`, `1-0`, `no-show:WHO`, `Ana=52,Leo=47` and the like.

    With scores, `winner` is who won if it is not simply the highest.
    """
    word, colon, who = text.partition(":")
    word = "".join(word.lower().split())
    scores = _scores(match, text)
    if winner is not None and not scores:
        raise BadInput("a winner is named only beside scores; write win:NAME")
    if word in _GIVING_UP and colon and not scores:
        return match.give_up(_seats(match, who), _GIVING_UP[word], reason)
    if not scores:
        result = _result(match, word, who if word == "win" and colon else text)
    elif winner is not None:
        result = replace(_result(match, winner.strip().lower(), winner), scores=scores)
    elif match.game.cooperative:
        raise BadInput("scores do not say how a cooperative game ended: add --winner win or nobody")
    else:
        result = Result.of_scores(scores)
    return match.declare(result, "correction" if match.result else "report", reason)


def _result(match: Match, word: str, who: str) -> Result:
    seats = match.game.seats
    if word == "nobody":
        return Result("nobody")
    if match.game.cooperative:
        if who.strip().lower() != "win":
            raise BadInput("players of a cooperative game share their result: write win or nobody")
        return Result("win", tuple(seats))
    if word in _DRAWS:
        return Result("draw")
    if word in _WINS:
        if len(seats) != 2:
            raise BadInput(f"{word} is for two players; write win:NAME")
        return Result("win", (_WINS[word],))
    return Result("win", _seats(match, who))


def _scores(match: Match, text: str) -> tuple[int, ...]:
    """The scores in `Ana=52,Leo=47`, or in seat order in `52-47`. Empty if it is no such text."""
    seats, names = match.game.seats, match.history.names
    bare = "".join(text.split())
    if re.fullmatch(r"\d{1,9}([-–]\d{1,9})+", bare) and bare not in _WINS:
        found = [*map(int, re.findall(r"\d+", bare))]
        if len(found) != len(seats):
            raise BadInput(f"'{text}' has {len(found)} scores, and the game {len(seats)} players")
        return tuple(found)
    if "=" not in text or _seats_called(match, text.removeprefix("win:")):
        return ()
    scores: dict[int, int] = {}
    # A name may hold a comma, so only one that follows a score parts two players.
    for part in re.split(r"(?<=\d)\s*[,;](?=.*=)", text.strip().rstrip(",;")):
        who, _equals, score = (each.strip() for each in part.rpartition("="))
        if not re.fullmatch(r"[-+]?\d{1,9}", score):
            raise BadInput(f"'{part.strip()}': write NAME=SCORE, with a whole number as the score")
        for seat in _seats(match, who):
            if seat in scores:
                raise BadInput(f"{names[seat]} has two scores")
            scores[seat] = int(score)
    if missing := [names[seat] for seat in seats if seat not in scores]:
        raise BadInput(f"there is no score for {all_of(missing)}")
    return tuple(scores[seat] for seat in seats)


def _seats(match: Match, text: str) -> tuple[int, ...]:
    """The seats that a list of names or seat numbers means."""
    seats = set()
    for word in [text] if _seats_called(match, text) else text.split(","):
        found = _seats_called(match, word)
        if len(found) > 1:
            raise BadInput(f"'{word}' could be seat {found[0]} or seat {found[1]}")
        if not found:
            names = ", ".join(player.name for player in match.history.header.players)
            raise BadInput(
                f"'{word.strip()}' is neither a result nor one of {names}; write win:NAME, draw, "
                "nobody, NAME=SCORE,NAME=SCORE, no-show:NAME, resign:NAME or forfeit:NAME"
            )
        seats.update(found)
    return tuple(sorted(seats))


def _seats_called(match: Match, word: str) -> list[int]:
    names = dict(enumerate((player.name for player in match.history.header.players), 1))
    word = word.strip()
    exactly = [seat for seat, name in names.items() if word in (name, str(seat))]
    return exactly or [seat for seat in names if plain_words(names[seat]) == plain_words(word)]
