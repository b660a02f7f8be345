"""What a person reads is Spanish. What is stored, or read by a program, has no language."""

import json
import re
from pathlib import Path

import pytest

from analytics.run.workers import workers
from analytics.store.box_names import box_names
from analytics.tournament.pairing import notes
from eventcore.translation import all_of, figure, list_of_numbers, speaking
from tests.analytics.tournament.conftest import Evening

SPANISH = ("--lang", "es")
CLUB = "Blancas,Negras,Resultado\nAna,Leo,1-0\nLeo,Eva,1/2-1/2\nEva,Ana,0-1\nAna,Leo,aplazada\n"
GAMES = ("gardens", "sims", "--games", 4, "--seed", 1, "--jobs", 1)


@pytest.fixture
def files(run):
    Path("club.csv").write_text(CLUB)
    Path("empty.jsonl").touch()
    return "club.csv", "empty.jsonl"


@pytest.fixture
def swiss(run):
    return Evening(run).set(format="swiss", rounds=3, entrants=["Ana", "Leo", "Eva", "Gil"])


@pytest.mark.parametrize("order", [("en", "es"), ("es", "en")])
def test_a_cache_filled_in_one_language_is_read_in_the_other(run, files, order, monkeypatch):
    query = "SELECT reason FROM problems UNION ALL SELECT reason || detail FROM left_out"
    said = {order[0]: run("sql", query, *files, "--json", "--lang", order[0])}
    monkeypatch.setattr("analytics.store.loading.update", lambda *_: pytest.fail("read again"))
    said[order[1]] = run("sql", query, *files, "--json", "--lang", order[1])
    for each in said.values():
        reasons = [row["reason"] for row in json.loads(each.out)]
        assert reasons == ["the file is empty", "no resultAna against Leo"]
    assert "club.csv: read with a row for each game: first=Blancas" in said["en"].err
    assert "line 1: the file is empty" in said["en"].err
    assert "club.csv: se lee con una fila por partida: first=Blancas" in said["es"].err
    assert "club.csv: no se cuentan partidas sin resultado; hay 1 (línea 5)" in said["es"].err
    assert "línea 1: el archivo está vacío" in said["es"].err


@pytest.mark.parametrize("command", ["stats", "ratings", "ratings --ladder"])
def test_json_is_the_same(run, files, command):
    run("simulate", *GAMES)
    english = run(*command.split(), *files, "sims", "--json").out
    assert run(*command.split(), *files, "sims", "--json", *SPANISH).out == english


def test_exports_are_the_same(run, files):
    for each in ("es", "en"):
        run("export", *files, "--to", each, "--format", "csv", "--lang", each)
    for path in Path("en").iterdir():
        assert Path("es", path.name).read_bytes() == path.read_bytes()


def test_a_sweep_and_its_figures_are_spanish(run):
    played = run("simulate", *GAMES, "--vary", "clouds=6,7", *SPANISH).out
    assert "Se han jugado 8 partidas" in played
    assert re.search(r"Configuración +Partidas .*gana ", played)
    said = run("stats", "sims", *SPANISH).out
    assert "Jardines, 2 jugadores, clouds=6: 4 partidas terminadas" in said
    assert "Jardines: ¿Importa el asiento?" in said
    assert re.search(r"Asiento 1 +clouds=\d +\d+,\d% \(\d+,\d-\d+,\d\)", said)
    assert "Diferencia pareada" in said
    assert not re.search(r"\d\.\d", said)


def test_the_kind_of_a_mistake_in_a_query_is_translated(run, files):
    def mistake(query):
        return run("sql", query, files[0], *SPANISH, status=2).err

    assert re.search('una tabla o una función que no existe.*"seats"', mistake("FROM seat"))
    assert re.search('no encaja con las columnas.*"nmae"', mistake("SELECT nmae FROM seats"))
    assert re.search('no es SQL válido.*"SELEC"', mistake("SELEC 1"))
    assert "no es del tipo" in mistake("SELECT 'a'::INT")
    schema = run("sql", "--schema", *SPANISH).out
    assert "Una fila por partida" in schema
    assert "Cada objeto comprado" in schema


def test_a_mistake_in_a_sheet_is_placed_on_its_own_line(run):
    Path("a.csv").write_text("Partida,Jugador,Puntos\n1,Ana,5\n1,Leo,muchos\n")
    assert "línea 3: 'muchos' no es un número" in run("stats", "a.csv", *SPANISH, status=2).err


def test_workers_speak_the_language_of_the_task():
    with workers(2) as pool:
        with speaking("es"):
            assert [*pool.map(all_of, ["ab", "cd"])] == ["a y b", "c y d"]
        assert [*pool.map(all_of, ["ab"])] == ["a and b"]


def test_the_desk_takes_spanish_words(swiss):
    typed = "saltar\nvolver\nempate\nmesa 1\nninguno\nmesa 1\n3-3 gana Leo\nausente:Gil\nsalir\n"
    assert "Mesa 1, Ana contra Leo> " in swiss.command("--enter", *SPANISH, typed=typed).err
    assert swiss.column("points") == {"Leo": 1, "Eva": 1, "Ana": 0, "Gil": 0}


def test_a_name_comes_before_a_spanish_word(swiss):
    swiss.set(entrants=["Victoria", "Tablas", "Salir", "Ayuda"])
    swiss.command("--enter", *SPANISH, typed="tablas\nSalir\nsalir\n")
    assert swiss.column("points") == {"Tablas": 1, "Salir": 1, "Victoria": 0, "Ayuda": 0}


def test_notes_are_kept_as_data_and_told_in_spanish(swiss, run):
    swiss.set(entrants=["Ana", "Leo"])
    said = swiss.command("--enter", *SPANISH, typed="Ana\n").out
    assert "Ana y Leo vuelven a enfrentarse, porque Ana ya se ha enfrentado a todos" in said
    note = "Ana and Leo meet again, because Ana has already met every other player."
    assert "meet again" not in Path("logs/tournament.journal").read_text()
    assert swiss.go_on("--status", *SPANISH)["notes"] == [note]
    run("report", "logs", "--html", "a.html", *SPANISH)
    assert "vuelven a enfrentarse" in Path("a.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("note", "spanish"),
    [
        (
            notes.Rematch("A", "by hand", True, (("A", "B"), ("A", "C"), ("B", "C"))),
            "A y B vuelven a enfrentarse (igual que A y C; B y C), "
            "porque se les ha sentado a mano.",
        ),
        (
            notes.UndueBye("{A}", "all had one", False, is_another=True),
            "{A} vuelve a descansar, porque todos los demás también han descansado.",
        ),
    ],
)
def test_a_note_is_worded_when_it_is_shown(note, spanish):
    with speaking("es"):
        assert str(note) == spanish


def test_boxes_are_named_in_spanish():
    names = box_names({"a": 1}, {"standard": {"a": 1}, "x": {}, "y": dict.fromkeys("abcd", 1)})
    with speaking("es"):
        assert [str(*names[box]) for box in ("standard", "x")] == [
            "caja estándar",
            "sin a",
        ]


def test_a_decimal_comma_is_never_taken_for_anything_else():
    with speaking("es"):
        assert (figure(12345), figure(0.5, ".1%")) == ("12345", "50,0%")
        assert list_of_numbers([10, 1.5, 0]) == "10; 1,5; 0"
