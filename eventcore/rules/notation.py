"""Reads a move as people type it: in any case or spacing, shortened, or in their language."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import Final

from eventcore.errors import AmbiguousMove, UnknownMove
from eventcore.language import _, language, one_of
from eventcore.rules.game import AnyGame
from eventcore.rules.values import Move

MAX_MOVE_TEXT: Final = 500

Words = tuple[str, ...]
Spellings = list[tuple[Words, Move]]


def local_text(game: AnyGame, move: Move | str) -> str:
    """A move's text in the current language. Logs always hold the canonical one."""
    local = game.local_words()
    return " ".join(local.get(word, word) for word in str(move).split())


def seat_and_move(text: str) -> tuple[int | None, str]:
    """`2: bid 5` is seat 2's move, where several move at once."""
    seat, colon, move = text.partition(":")
    is_seat = colon and seat.strip().isdecimal() and len(seat) < 5
    return (int(seat), move.strip()) if is_seat else (None, text)


def parse_move(game: AnyGame, legal: Sequence[Move], text: str) -> Move:
    """The move that `text` means. It may be an illegal one, so that the rules can say why."""
    if move := game.moves_by_text.get(text):
        return move
    if len(text) > MAX_MOVE_TEXT:
        raise UnknownMove("unknown-move", _.later("that is too long to be a move"))
    typed = plain_words(text)
    spellings, free = _spellings(game, language.get())
    allowed = set(legal)

    def shortened(among: set[Move]) -> Iterable[list[Move]]:
        ordered = [(w, move) for w, move in spellings if move in among and _starts(typed, w)]
        yield [move for words, move in ordered if len(words) == len(typed)]
        yield [move for _words, move in ordered]
        yield [move for words, move in free if move in among and _among(typed, words)]

    readings = [
        [move for words, move in spellings if words == typed],
        [move for words, move in free if _sorted(words) == _sorted(typed)],
        *shortened(allowed),
    ]
    if found := next(filter(None, readings), None):
        if len(found := list(dict.fromkeys(found))) == 1:
            return found[0]
        reason = _.later("'{text}' could be {moves}", text=text, moves=_some(game, found))
        ambiguous = AmbiguousMove("ambiguous-move", reason)
        ambiguous.moves = found
        raise ambiguous
    # Every reading is illegal, so any of them gets a useful refusal from the rules.
    if found := next(filter(None, shortened(set(game.moves_by_text.values()))), None):
        return found[0]
    raise _unknown(text, [local_text(game, move) for move in legal], typed)


@lru_cache(maxsize=8)
def _spellings(game: AnyGame, _language: str) -> tuple[Spellings, Spellings]:
    """Each way to write each move, and those of them whose words may come in any order."""
    spellings = [
        (plain_words(spelling), move)
        for canonical, move in game.moves_by_text.items()
        for spelling in dict.fromkeys([canonical, local_text(game, move)])
    ]
    # The order of words carries no meaning unless another move has the same ones.
    anagrams = Counter(key for key, _move in {(_sorted(w), move) for w, move in spellings})
    free = [(words, move) for words, move in spellings if anagrams[_sorted(words)] == 1]
    return spellings, free


def _unknown(text: str, legal: list[str], typed: Words) -> UnknownMove:
    if close := get_close_matches(" ".join(typed), legal, n=1):
        reason = _.later("'{text}' is not a move. Did you mean '{move}'?", text=text, move=close[0])
    else:
        reason = _.later("'{text}' is not a move", text=text)
    return UnknownMove("unknown-move", reason)


def _some(game: AnyGame, moves: list[Move], most: int = 6) -> str:
    texts = [f"'{local_text(game, move)}'" for move in moves[:most]]
    if len(moves) > most:
        texts.append(_("one of {n} more", n=len(moves) - most))
    return one_of(texts)


def plain_words(text: str) -> Words:
    """Lower case and without accents, which not every keyboard has."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return tuple("".join(c for c in letters if not unicodedata.combining(c)).split())


def _sorted(words: Words) -> Words:
    return tuple(sorted(words))


def _starts(typed: Words, words: Words) -> bool:
    return 0 < len(typed) <= len(words) and all(map(str.startswith, words, typed))


def _among(typed: Words, words: Words) -> bool:
    """Whether each typed word starts a different one of `words`, in any order."""
    left = list(words)
    for start in sorted(typed, key=len, reverse=True):
        word = next((word for word in left if word.startswith(start)), None)
        if word is None:
            return False
        left.remove(word)
    return bool(typed)
