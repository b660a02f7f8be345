"""The usual headings, in English and Spanish. Of two that fit a role, the earlier here is taken."""

import re
from collections.abc import Iterator
from typing import Final

from analytics.results.readers.columns import ORDINALS
from analytics.results.readers.spelling import bare

_SCORE: Final = (
    "finalscore score totalscore scores puntuacion puntaje goals goles points puntos pts "
    "victorypoints vp vps pv tantos totalpoints total"
)
_PLACE: Final = "place placement placing puesto position posicion pos finish rank ranking lugar"
_PLAIN: Final = {
    "result": "result resultado results res outcome ftr ft marcador",
    "winner": "winner winnername ganador ganadora vencedor winners ganadores winningteam wonby "
    "winningplayer equipoganador victor whowon winnerid ganadorid idganador matchwinner gamewinner "
    "winneragent winnerbot "
    "winnerside winningside winnerteam winnerplayer winnercolor winnercolour champion",
    "loser": "loser losername perdedor perdedora losers losingteam losingplayer equipoperdedor "
    "loserid",
    "draw": "draw tie isdraw istie empate tablas",
    "players": "players jugadores participants participantes",
    "player": "player playername jugador jugadora nombrejugador nombredeljugador name nombre "
    "participant participante competitor username user playerid playerrefid idjugador jugadorid",
    "score": _SCORE + " playerscore",
    "place": _PLACE + " finalplace finalposition finishingposition clasificacion",
    "won": "won win iswinner haswon playerwin gano gana victoria",
    "team": "team teamname equipo teamid side bando pareja",
    "seat": "seat asiento seatorder turnorder playorder startposition turno",
    "cooperative": "cooperative coop iscoop cooperativo cooperativa",
    "game": "game gamename gametitle boardgame juego nombredeljuego juegodemesa title titulo",
    "match": "match matchid matchno matchnumber playid play playuuid partida idpartida partidaid "
    "npartida nopartida numpartida partido idpartido session sessionid sesion gameno gamenumber "
    "gamenum gameid uuid id",
    "table": "table tableno tableid mesa board tablero",
    "date": "date fecha datum playdate dateplayed gamedate matchdate datetime utcdate playedat "
    "played playedon timestamp fechayhora marcatemporal tourneydate day dia",
    "round": "round ronda rd rnd roundno roundnumber jornada matchday week",
    "event": "event tournament torneo evento competition competicion tourneyname league liga",
    "finished": "finished isfinished completed complete terminado terminada finalizado jugado",
    "season": "season temporada",
    "group": "group grupo pool pod division",
    "note": "status termination estado comment comments comentario comentarios note notes nota "
    "notas remarks observaciones",
}
_RANKED: Final = {
    word: (role, rank) for role, words in _PLAIN.items() for rank, word in enumerate(words.split())
}

# Ways to tell the sides of one row apart, each a pattern for the first, the second and so on.
FAMILIES: Final = {
    "ordinal": ORDINALS,
    "colour": ("white|blancas|blanco", "black|negras|negro"),
    "venue": ("home|local|casa", "away|visitor|visiting|visitante|fuera|road"),
    "number": (
        *("0?1|one|uno", "0?2|two|dos", "0?3|three|tres", "0?4|four|cuatro"),
        *(f"0?{number}" for number in range(5, 41)),
    ),
    "wind": ("east|este", "south|sur", "west|oeste", "north|norte"),
    "letter": tuple("abcdefgh"),
    "orden": ("primer[oa]?", "segund[oa]", "tercer[oa]?", "cuart[oa]", "quint[oa]", "sext[oa]"),
    "podium": (
        *("1(?:st|o|ro|er)", "2(?:nd|o|do)", "3(?:rd|o|ro|er)"),
        *(f"{n}(?:th|o)" for n in range(4, 13)),
    ),
    "fate": ("winner|winning|ganador|w", "loser|losing|perdedor|l"),
    "opponent": ("my|own", "opponent|opp|oponente|rival|contrincante|adversario"),
}
_WHO: Final = ("player", "jugador", "jugadora", "name", "nombre", "", "p", "j", "seat", "engine")
_NOUNS: Final = (*_WHO, "team", "equipo", "pareja", "side", "username", "id")
_NOUN: Final = "|".join(filter(None, _NOUNS))
_WINS: Final = ("wins", "gameswon", "setswon", "victorias")
"""The games that a side won in a match of several."""
_WHAT: Final = "|".join([*f"{_SCORE} {_PLACE}".split(), *_WINS])
_SIDED: Final = re.compile(
    rf"(?:(?P<before>{_WHAT})(?:del?)?)?(?P<noun>(?:{_NOUN}){{0,2}})"
    rf"(?P<side>{'|'.join(side for sides in FAMILIES.values() for side in sides)})"
    rf"(?P<tail>(?:{_NOUN}){{0,2}})(?P<after>{_WHAT})?"
)
_SHORT: Final = {"fthg": "homegoals", "ftag": "awaygoals", "hg": "homegoals", "ag": "awaygoals"}

_DOUBLES: Final = re.compile(r"(?:team|equipo|pareja|t)([12ab])(?:player|jugador|p|j)?([12])")
_FATES: Final = re.compile(r"(?:(winner|ganador)|loser|perdedor)([1-9]\d?)")
_SET: Final = re.compile(
    r"(?:set|game|leg|frame|juego|manga|partida)(\d\d?)|(\d\d?)\D{0,2}(?:set|game|leg|juego|manga)"
)

PARTNER: Final = re.compile("partner|teammate|companer[oa]|^(?:ally|aliad[oa]|with|con)\\d?$")

Meaning = tuple[str, str, int]
"""A family or none, a role, and a rank among the headings for that role: the lowest is best."""


def meanings(heading: str) -> Iterator[Meaning]:
    if len(heading) > 60:
        return
    word = bare(heading.replace("#", "no") if re.search(r"\w\s*#\s*$", heading) else heading)
    if word in _RANKED:
        yield "", *_RANKED[word]
    if found := _DOUBLES.fullmatch(word):
        role = "player" if found[2] == "1" else "partner"
        yield "number", f"{role}{1 if found[1] in '1a' else 2}", -1
        return
    if found := _FATES.fullmatch(word):
        yield "fates", f"{'winner' if found[1] else 'loser'}{found[2]}", 0
        return
    if found := _SET.fullmatch(word):
        yield "", f"set{int(found[1] or found[2])}", 0
        return
    if not (found := _SIDED.fullmatch(_SHORT.get(word, word))):
        return
    family, side = side_of(found["side"]) or ("", 0)
    what, noun = found["before"] or found["after"], found["noun"] + found["tail"]
    if what and not (family == "podium" and what in _PLACE.split()):
        role, rank = ("score", len(_RANKED)) if what in _WINS else _RANKED[what]
        yield family, f"{role}{side}", rank
    elif noun or family not in ("number", "letter"):
        rank = _NOUNS.index(noun) if noun in _NOUNS else len(_NOUNS) * noun.endswith("id")
        yield family, f"player{side}", -1 if word in ORDINALS else rank


def roles_of(heading: str) -> set[str]:
    return {role for _family, role, _rank in meanings(heading)}


def side_of(word: str) -> tuple[str, int] | None:
    for family, sides in FAMILIES.items():
        for number, side in enumerate(sides, 1):
            if re.fullmatch(side, word):
                return family, number
    return None


def side_in(heading: str) -> tuple[str, int, str] | None:
    """The family and the number of the side that a heading is about, and the word that says so."""
    found = _SIDED.fullmatch(bare(heading)[:60])
    side = side_of(found["side"]) if found else None
    return (*side, found["side"]) if found and side else None


def words_of(heading: str) -> set[str]:
    """Such as `red` and `player` in `redPlayer1`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:80])
    return {*map(bare, re.findall(r"[^\W\d_]{2,}", spaced))}


def stem_of(heading: str) -> str:
    """What `Set 1` shares with `Set 2`, and `red_p1_id` with `red_p2_id`."""
    return re.sub(r"\d", "", bare(heading))


def letters_apart(headings: list[str]) -> list[str]:
    """Each heading's own letter, if one is all that they differ by: `PlayerX` and `PlayerO`."""
    words = [*map(bare, headings)]
    if len({*map(len, words)}) > 1:
        return []
    differing = [letters for letters in zip(*words, strict=True) if len({*letters}) > 1]
    return [*differing[0]] if len(differing) == 1 and "".join(differing[0]).isalpha() else []


def about_a_side(heading: str) -> Iterator[tuple[tuple[str, int], str]]:
    """Each way to read a heading such as `Player 1 Faction` as a side and a key for it."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z\d])|(?<=\d)(?=[A-Z])", " ", heading[:80])
    words = [*re.finditer(r"[^\W_]+", spaced)]
    for count in range(min(len(words) - 1, 4), 0, -1):
        cuts = words[count].start(), words[-count - 1].end()
        for who, key in (
            (spaced[: cuts[0]], spaced[cuts[0] :]),
            (spaced[cuts[1] :], spaced[: cuts[1]]),
        ):
            found = _SIDED.fullmatch(bare(who))
            if (
                found
                and not (found["before"] or found["after"])
                and (side := side_of(found["side"]))
            ):
                yield side, _as_written(key, heading).lower()


def _as_written(key: str, heading: str) -> str:
    """Without the spaces that were put between the words of `playerStartingHand`."""
    found = re.search(" ?".join(map(re.escape, key.split(" "))), heading)
    return found[0] if found else key
