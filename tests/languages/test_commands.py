"""The commands, run in Spanish."""

import json
import re
import sys
from pathlib import Path

import pytest

from cli.main import COMMANDS
from eventcore import shell
from tests.languages.english import english_in
from tests.logs import forge, lines_of, make_log

TYPED = {
    "last",
    "standard",
    "greedy",
    "random",
    "gardens",
    "seeded",
    "manual",
    "free",
    "safe",
    "off",
}
"""Values that are typed the same in every language."""


@pytest.fixture
def spanish(run):
    def spanish(line, status=0, also=""):
        """What a command prints, which has no English but for the names in `also`."""
        outcome = run(*shell.split(line), "--lang", "es", status=status)
        text = outcome.out + outcome.err
        prose = re.sub(r"eventcore .*", "", text)
        assert not english_in(prose) - TYPED - {*also.split()}, text
        return text

    return spanish


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help(run, command):
    text = run(*command.split(), "--help", "--lang=es").out
    assert text.startswith("Uso: eventcore")
    prose = re.sub(r"eventcore .*|-\n.*|^ +[a-z]+  ", "", text, flags=re.MULTILINE)
    assert not english_in(prose) - TYPED - {"failures"}  # The default folder of `fuzz`.


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("show", "Falta REGISTRO."),
        ("export a", "Falta --to."),
        ("show a b", "Sobran argumentos: b"),
        ("show a --nada", "No existe la opción --nada."),
        ("show a --jsn", "¿Querías decir --json?"),
        ("--nada", "No existe la opción --nada."),
        ("show a --json=1", "--json no lleva valor."),
        ("show a --at z", "--at debe ser un número entero."),
        ("fuzz gardens --games 0", "--games debe ser un número entero, de 1 a 100000000."),
        ("fuzz gardens --seconds x", "--seconds debe ser un número, como mínimo 0."),
        ("new gardens a --undo x", "--undo debe ser uno de estos: free, safe, off."),
        ("stats a --since ayer", "--since debe ser una fecha, escrita como 2026-12-31."),
        ("shw", "no existe la orden 'shw'; ¿querías decir show?"),
        ("show nada.jsonl", "nada.jsonl: no existe el archivo"),
        ("new parchis a", "ningún juego que se llame 'parchis'"),
        ("new gardens a -p Ana", "es para 2–4 jugadores"),
        ("new gardens a -p Ana -p Ana", "dos jugadores que se llaman 'Ana'"),
        ("new gardens a -p Ana -p bot:mcts,iterations=x", "debe ser un número entero"),
        ("new gardens a --tag x", "etiqueta 'x': escríbelo como CLAVE=VALOR"),
        ("new gardens a --option coop=7", "opciones: coop: debe ser true o false"),
    ],
)
def test_a_wrong_command_line(spanish, line, message):
    assert message in spanish(line, status=2, also="show")


def test_an_option_without_its_value(run):
    assert "--at necesita un valor." in run("--lang", "es", "show", "a", "--at", status=2).err


@pytest.mark.parametrize(
    ("game", "box", "message"),
    [
        ("gardens", "clouds =", "no es TOML válido: "),
        ("gardens", "clouds = 99", "debe haber de 1 a 8 nubes"),
        ("gardens", "clouds = []", "debe ser un número entero, y es una lista"),
        ("gardens", "cluds = 3", "no existe la clave 'cluds'; ¿querías decir clouds?"),
        ("ed-and-wolf", "[time_cards]\nzzz = 1", "no existe la carta 'zzz'"),
    ],
)
def test_a_wrong_box(run, game, box, message):
    Path("caja.toml").write_text(box)
    outcome = run("new", game, "a", "--components", "caja.toml", "--lang", "es", status=2)
    assert message in outcome.err


def test_the_tools_for_a_log(spanish):
    make_log(Path("a.jsonl"), moves=8)
    spanish("note a.jsonl raro")
    spanish("verify a.jsonl")
    spanish("repro a.jsonl")
    spanish("shrink a.jsonl corta.jsonl --seconds 0")
    spanish("fork a.jsonl b.jsonl --at 4")
    spanish("share a.jsonl c.jsonl")
    spanish("verify a.jsonl b.jsonl c.jsonl")
    spanish("diff a.jsonl c.jsonl", status=1, also="seed")
    spanish("result a.jsonl Zoe", status=2)
    spanish("fuzz gardens --games 1")
    lines = lines_of("a.jsonl")
    lines[1]["move"] = "nada"
    forge("falsa.jsonl", lines)
    assert "jugada ilegal en la jugada 1" in spanish("verify falsa.jsonl", status=1)
    Path("rota.jsonl").write_bytes(Path("a.jsonl").read_bytes().replace(b'"n":3', b'"n":4'))
    assert "su huella no coincide" in spanish("show rota.jsonl", status=2)
    spanish("repair rota.jsonl sana.jsonl", also="note")


def test_the_tools_for_many_games(spanish):
    spanish("simulate jardines partidas --games 4 --jobs 1 --seed 1 -p bot:random -p bot:random")
    assert "random-2" in spanish("stats partidas --game Jardines")
    spanish("ratings partidas")
    entrants = 'entrants = ["Ana", "Leo", "Zoe"]'
    Path("liga.toml").write_text(f'game = "Jardines"\nformat = "round-robin"\n{entrants}')
    spanish("tournament liga.toml liga", also="liga")
    assert {lines_of(log)[0]["game"] for log in Path("liga").rglob("*/*.jsonl")} == {"gardens"}


@pytest.mark.parametrize(
    ("typed", "game"),
    [("jardines", "gardens"), ("JARDINES", "gardens"), ("Ed y Wolf", "ed-and-wolf")],
)
def test_a_game_goes_by_its_local_name_in_any_language(run, typed, game):
    run("play", typed, "--log", "a.jsonl")
    assert lines_of("a.jsonl")[0]["game"] == game
    assert f"  {game}  " in run("recent").out
    assert f"  {typed}  ".lower() in run("recent", "--lang", "es").out.lower()
    for command in ("rules", "components", "schema"):
        assert run(command, typed).out == run(command, game).out


def test_a_folder_with_a_games_local_name_is_not_taken_for_a_log(run):
    Path("jardines").mkdir()
    run("play", "jardines", "--log", "a.jsonl")
    assert lines_of("a.jsonl")[0]["game"] == "gardens"


def test_what_is_stored_or_read_by_a_program_is_the_same_in_every_language(run):
    bot = "Hal=exec:" + shell.join([sys.executable, "-c", "raise SystemExit(3)"])
    found = []
    for language in ("en", "es"):
        log = f"{language}.jsonl"
        run("new", "gardens", log, "-p", bot, "-p", "Ana", "--seed", 1, "--lang", language)
        run("note", log, "raro", "--lang", language)
        run("repro", log, "--pytest", f"{language}.py", "--lang", language)
        shown = json.loads(run("show", "en.jsonl", "--json", "--lang", language).out)
        reasons = [line["reason"] for line in lines_of(log) if "reason" in line]
        found.append((reasons, shown, Path(f"{language}.py").read_text()))
    assert found[0] == found[1]
    assert found[1][0] == ["it crashed with exit status 3"]
    assert "falló con el código de salida 3" in run("replay", "en.jsonl", "--lang", "es").out
