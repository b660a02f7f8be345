"""Reads a move as people type it: in any case or spacing, shortened, or in their language."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache
from itertools import product
from typing import Any, Final, NamedTuple

from eventcore.errors import AmbiguousMove, UnknownMove
from eventcore.rules.game import AnyGame
from eventcore.rules.many import MAX_MOVE_TEXT, ParsedMoves, spread
from eventcore.rules.values import Move, unchecked_text
from eventcore.translation import _, language, one_of

Words = tuple[str, ...]

_PLAINER: Final = str.maketrans("łøđı’‘", "lodi''")
"""What Unicode does not take apart, and the apostrophes that phones type."""


class Spellings(NamedTuple):
    all: list[tuple[Words, Move]]
    free: list[tuple[Words, Move]]
    """Those whose words may come in any order."""


def local_text(game: AnyGame, move: Move | str) -> str:
    """A move's text in the current language. Logs always hold the canonical one."""
    local = game.local_words()
    return " ".join(local.get(word, word) for word in str(move).split())


def legal_fields(game: AnyGame, legal: Sequence[Move]) -> dict[str, Any]:
    """The legal moves for other programs. A game with a parser may show only some of them."""
    texts = [str(move) for move in game.shortlist(legal)]
    return {"legal": texts, "legal_count": len(legal)} if game.has_parser else {"legal": texts}


def seat_and_move(text: str) -> tuple[int | None, str]:
    """`2: bid 5` is seat 2's move, where several move at once."""
    seat, colon, move = text.partition(":")
    is_seat = colon and seat.strip().isdecimal() and len(seat) < 5
    return (int(seat), move.strip()) if is_seat else (None, text)


def own_move(game: AnyGame, legal: Sequence[Move], move: Move) -> Move | None:
    """The game's move that equals this one. A `Move` takes any value, and 1.0 equals 1."""
    if game.has_parser:
        known = game.moves_by_text.get(unchecked_text(move))
        return known if known == move else None
    try:
        return legal[legal.index(move)]
    except ValueError:
        return next((each for each in game.moves_by_text.values() if each == move), None)


def parse_move(game: AnyGame, legal: Sequence[Move], text: str) -> Move:
    """The move that `text` means. It may be an illegal one, so that the rules can say why."""
    if move := game.moves_by_text.get(text):
        return move
    if len(text) > MAX_MOVE_TEXT:
        raise UnknownMove("unknown-move", _.later("that is too long to be a move"))
    typed = plain_words(text)
    if isinstance(moves := game.moves_by_text, ParsedMoves):
        # Of too many moves, a shortened text could be completed only by guessing.
        some = spread(legal)
        if move := _parsed(game, moves, some, text):
            return move
        legal = some if some is legal else [move for move in moves.values() if move in legal]
        usual, others = _spellings_of(game, dict.fromkeys([*moves.values(), *legal]))
    else:
        usual, others = _spellings(game, language.get())
    allowed = set(legal)

    def shortened(among: set[Move]) -> Iterable[list[Move]]:
        # Synonyms come last, so that adding one takes no short form away.
        for spellings, free in (usual, others):
            ordered = [(w, move) for w, move in spellings if move in among and _starts(typed, w)]
            yield [move for words, move in ordered if len(words) == len(typed)]
            yield [move for _words, move in ordered]
            yield [move for words, move in free if move in among and _among(typed, words)]

    readings = [
        [move for words, move in usual.all + others.all if words == typed],
        [move for words, move in usual.free + others.free if _sorted(words) == _sorted(typed)],
        *shortened(allowed),
    ]
    if found := next(filter(None, readings), None):
        if len(found := _likeliest(game, found, typed)) == 1:
            return found[0]
        reason = _.later("'{text}' could be {moves}", text=text, moves=_some(game, found))
        ambiguous = AmbiguousMove("ambiguous-move", reason)
        ambiguous.moves = found
        raise ambiguous
    # Every reading is illegal, so any of them gets a useful refusal from the rules.
    if found := next(filter(None, shortened(set(game.moves_by_text.values()))), None):
        return found[0]
    raise _unknown(text, [local_text(game, move) for move in legal], typed)


def _likeliest(game: AnyGame, moves: list[Move], typed: Words) -> list[Move]:
    """A whole synonym counts for more than the start of another word: `no` is not `noreste`."""
    synonyms = game.local_synonyms()
    meant = {word for other, word in synonyms.items() if {*plain_words(other)} <= {*typed}}
    return [*dict.fromkeys([move for move in moves if meant <= {*str(move).split()}] or moves)]


def _parsed(game: AnyGame, moves: ParsedMoves, legal: Sequence[Move], text: str) -> Move | None:
    """Asks the parser about a text, tidied and translated, then with its verb spelled out."""
    canonical = {plain_words(other): word for other, word in game.local_synonyms().items()}
    canonical |= {plain_words(local): word for word, local in game.local_words().items()}
    for typed in (text.lower().split(), text.split()):
        if not typed:
            return None
        verb, *rest = typed
        meant = {
            word
            for word in {str(move).split()[0] for move in legal}
            for spelling in (word, local_text(game, word))
            if _starts(plain_words(verb), plain_words(spelling))
        }
        verbs = [canonical.get(plain_words(verb), verb), *(meant if len(meant) == 1 else ())]
        translated = [canonical.get(plain_words(word), word) for word in rest]
        for first, others in product(verbs, (translated, rest)):
            move = moves.read(" ".join([first, *others]))
            # A parser that looks only at the number must not make a bid of `undo 3`.
            if move and plain_words(str(move))[:1] == plain_words(first):
                return move
    return None


@lru_cache(maxsize=8)
def _spellings(game: AnyGame, _language: str) -> tuple[Spellings, Spellings]:
    return _spellings_of(game, game.moves_by_text.values())


def _spellings_of(game: AnyGame, moves: Iterable[Move]) -> tuple[Spellings, Spellings]:
    """Each way to write each move: as it is shown, and with synonyms."""
    local = game.local_words()
    synonyms = defaultdict(list)
    for other, word in game.local_synonyms().items():
        synonyms[word].append(other)
    usual, others = [], []
    for move in moves:
        words = str(move).split()
        shown, *rest = product(*([local.get(word, word), *synonyms[word]] for word in words))
        usual += [(_plain(each), move) for each in dict.fromkeys([tuple(words), shown])]
        others += [(_plain(each), move) for each in rest]
    # The order of words carries no meaning unless another move has the same ones.
    anagrams = Counter(key for key, _move in {(_sorted(w), move) for w, move in usual + others})

    def with_free(spellings: list[tuple[Words, Move]]) -> Spellings:
        return Spellings(spellings, [(w, m) for w, m in spellings if anagrams[_sorted(w)] == 1])

    return with_free(usual), with_free(others)


def _plain(words: Words) -> Words:
    return plain_words(" ".join(words))


def _unknown(text: str, legal: list[str], typed: Words) -> UnknownMove:
    if close := get_close_matches(" ".join(typed), legal, n=1):
        reason = _.later("'{text}' is not a move. Did you mean '{move}'?", text=text, move=close[0])
        return UnknownMove("unknown-move", reason)
    return not_a_move(text)


def not_a_move(text: str) -> UnknownMove:
    return UnknownMove("unknown-move", _.later("'{text}' is not a move", text=text))


def _some(game: AnyGame, moves: list[Move], most: int = 6) -> str:
    texts = [f"'{local_text(game, move)}'" for move in moves[:most]]
    if len(moves) > most:
        texts.append(_("one of {n} more", n=len(moves) - most))
    return one_of(texts)


def plain_words(text: str) -> Words:
    """Lower case and without accents, which not every keyboard has."""
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(_PLAINER)
    return tuple("".join(c for c in letters if not unicodedata.combining(c)).split())


def spelt_alike(typed: str, names: Iterable[str]) -> list[str]:
    """Those that differ from it only by letter case or, if none does, by accents too."""
    plain = plain_words(typed)
    alike = [name for name in names if plain_words(name) == plain]
    return [name for name in alike if name.casefold() == typed.casefold()] or alike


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
