"""The usual headings, in English and Spanish. Of two that fit a role, the earlier here is taken."""

import re
from collections.abc import Iterator
from typing import Final

from analytics.results.readers.columns import ORDINALS
from analytics.results.readers.words import bare

_SCORE: Final = (
    "score finalscore totalscore scores puntuacion puntaje goals goles points puntos pts "
    "victorypoints vp vps pv tantos totalpoints total"
)
_PLACE: Final = "place placement placing puesto position posicion pos finish rank ranking lugar"
_PLAIN: Final = {
    "result": "result resultado results res outcome ftr ft marcador",
    "winner": "winner winnername ganador ganadora vencedor winners ganadores winningteam wonby "
    "winningplayer equipoganador victor whowon winnerid",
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
    "date": "date fecha playdate dateplayed gamedate matchdate datetime utcdate playedat played "
    "playedon timestamp fechayhora marcatemporal tourneydate day dia",
    "round": "round ronda rd rnd roundno roundnumber jornada matchday week",
    "event": "event tournament torneo evento competition competicion tourneyname league liga",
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
    "letter": tuple("abcdefgh"),
    "orden": ("primer[oa]?", "segund[oa]", "tercer[oa]?", "cuart[oa]", "quint[oa]", "sext[oa]"),
    "podium": tuple(f"{n}(?:st|nd|rd|th|o|ro|do|er)" for n in range(1, 13)),
    "fate": ("winner|winning|ganador|w", "loser|losing|perdedor|l"),
    "opponent": ("my|own", "opponent|opp|oponente|rival|contrincante|adversario"),
}
_WHO: Final = ("player", "jugador", "jugadora", "name", "nombre", "", "p", "j", "seat", "engine")
_NOUNS: Final = (*_WHO, "team", "equipo", "pareja", "side", "username", "id")
_NOUN: Final = "|".join(filter(None, _NOUNS))
_WHAT: Final = "|".join(f"{_SCORE} {_PLACE}".split())
_SIDED: Final = re.compile(
    rf"(?:(?P<before>{_WHAT})(?:del?)?)?(?P<noun>(?:{_NOUN}){{0,2}})"
    rf"(?P<side>{'|'.join(side for sides in FAMILIES.values() for side in sides)})"
    rf"(?P<tail>(?:{_NOUN}){{0,2}})(?P<after>{_WHAT})?"
)
_SHORT: Final = {"fthg": "homegoals", "ftag": "awaygoals", "hg": "homegoals", "ag": "awaygoals"}

_DOUBLES: Final = re.compile(
    r"(?:(?:team|equipo|pareja|t)([12ab])(?:player|jugador|p|j)?|(winner|ganador|loser|perdedor))([12])"
)

Meaning = tuple[str, str, int]
"""A family or none, a role, and a rank among the headings for that role: the lowest is best."""


def meanings(heading: str) -> Iterator[Meaning]:
    if len(heading) > 60:
        return
    word = bare(heading.replace("#", "no") if re.search(r"\w\s*#\s*$", heading) else heading)
    if word in _RANKED:
        yield "", *_RANKED[word]
    if found := _DOUBLES.fullmatch(word):
        team, fate, member = found.groups()
        side = 1 if (team or fate) in ("1", "a", "winner", "ganador") else 2
        family = "number" if team else "fates"
        yield family, f"{'player' if member == '1' else 'partner'}{side}", -1
        return
    if not (found := _SIDED.fullmatch(_SHORT.get(word, word))):
        return
    family, side = side_of(found["side"]) or ("", 0)
    what, noun = found["before"] or found["after"], found["noun"] + found["tail"]
    if what and not (family == "podium" and what in _PLACE.split()):
        role, rank = _RANKED[what]
        yield family, f"{role}{side}", rank
    elif noun or family not in ("number", "letter"):
        rank = _NOUNS.index(noun) if noun in _NOUNS else len(_NOUNS) * noun.endswith("id")
        yield family, f"player{side}", -1 if word in ORDINALS else rank


def side_of(word: str) -> tuple[str, int] | None:
    for family, sides in FAMILIES.items():
        for number, side in enumerate(sides, 1):
            if re.fullmatch(side, word):
                return family, number
    return None
