"""Results from outside the rules, as an organiser types them."""

from typing import Final

from eventcore.errors import BadInput
from eventcore.log.records import Cause, DeclaredResult
from eventcore.play.match import Match
from eventcore.rules.values import Result

_GIVING_UP: Final[dict[str, Cause]] = {
    "resign": "resignation",
    "forfeit": "forfeit",
    "no-show": "no-show",
}
_DRAWS: Final = ("draw", "1/2-1/2", "½-½", "0.5-0.5")
_SCORES: Final = {"1-0": 1, "0-1": 2}


def declare(match: Match, text: str, reason: str) -> DeclaredResult:
    """Records `win:WHO`, `draw`, `nobody`, `1-0`, `no-show:WHO` and the like."""
    seats, cooperative = match.game.seats, match.game.cooperative
    cause: Cause = "correction" if match.result else "report"
    word, colon, who = text.partition(":")
    word = "".join(word.lower().split())
    if word in _GIVING_UP and colon:
        return match.give_up(_seats(match, who), _GIVING_UP[word], reason)
    if word == "nobody":
        result = Result("nobody")
    elif cooperative:
        if text.strip().lower() != "win":
            raise BadInput("players of a cooperative game share their result: write win or nobody")
        result = Result("win", tuple(seats))
    elif word in _DRAWS:
        result = Result("draw")
    elif word in _SCORES:
        if len(seats) != 2:
            raise BadInput(f"{word} is for two players; write win:NAME")
        result = Result("win", (_SCORES[word],))
    else:
        result = Result("win", _seats(match, who if word == "win" and colon else text))
    return match.declare(result, cause, reason)


def _seats(match: Match, text: str) -> tuple[int, ...]:
    """The seats that a list of names or seat numbers means."""
    names = dict(enumerate((player.name for player in match.history.header.players), 1))

    def seats_called(word: str) -> list[int]:
        word = word.strip()
        exactly = [seat for seat, name in names.items() if word in (name, str(seat))]
        return exactly or [seat for seat in names if names[seat].casefold() == word.casefold()]

    seats = set()
    for word in [text] if seats_called(text) else text.split(","):
        found = seats_called(word)
        if len(found) > 1:
            raise BadInput(f"'{word}' could be seat {found[0]} or seat {found[1]}")
        if not found:
            raise BadInput(
                f"'{word.strip()}' is neither a result nor one of {', '.join(names.values())}; "
                "write win:NAME, draw, nobody, no-show:NAME, resign:NAME or forfeit:NAME"
            )
        seats.update(found)
    return tuple(sorted(seats))
