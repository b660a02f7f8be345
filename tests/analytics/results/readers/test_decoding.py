import pytest

from analytics.results.readers import kind_of
from eventcore.errors import BadInput
from replays.files import decoding

NAMES = "Šaric,O\u2019Kelly,½-½,Väinö Mäkelä,Begoña,1-0\r\n"


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(decoding, "BLOCK_BYTES", 64)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_text_is_the_same_wherever_its_first_accent_comes(tmp_path, encoding):
    path = tmp_path / "a"
    for plain in range(0, 140, 3):
        written = "a" * plain + NAMES * 9
        path.write_bytes(written.encode(encoding))
        assert decoding.read_text(path) == written
        with decoding.as_utf8(path) as utf8:
            assert utf8.read_bytes().decode("utf-8-sig") == written
            assert (utf8 == path) is encoding.startswith("utf-8")
        assert [path] == [each for each in {path, utf8} if each.exists()]


def test_what_is_no_text_is_refused(tmp_path):
    (tmp_path / "a").write_bytes(b"Ana,\x81\x8d,1-0")
    with pytest.raises(BadInput, match="save it as UTF-8"):
        decoding.read_text(tmp_path / "a")


@pytest.mark.parametrize(("name", "encoding"), [("Иванов", "cp1251"), ("Γιώργος", "cp1253")])
def test_names_in_another_alphabets_encoding_are_refused(reading, name, encoding):
    with pytest.raises(BadInput, match=r"looks garbled.*save the file as UTF-8"):
        reading(f"Ana,{name},1-0".encode(encoding))


@pytest.mark.parametrize("name", ["Þórðður", "Jääskeläinen", "Ååååååh", "Àéîõü", "ÆØÅ æøå"])
def test_no_western_name_has_too_many_accents(reading, name):
    assert reading(f"Ana,{name},1-0".encode("cp1252")).games[0][0] == f"Ana {name}"


def test_a_grid_of_draws_is_the_same_in_windows_1252(reading):
    names = [f"Iñigo {letter}" for letter in "ABCDEFGHIJKL"]
    rows = [[own, *("x" if own == other else "½" for other in names)] for own in names]
    grid = "\r\n".join(map(";".join, [["Player", *names], *rows]))
    plays = reading(grid.encode("cp1252")).plays
    assert plays == reading(grid).plays
    assert len(plays) == 66


@pytest.mark.parametrize("written", ["A,x,½,½\nB,½,x,½", "Иванов,李,🏆", "Ääö,✓✓✓", "\x01é"])
def test_valid_utf_8_is_never_doubted(tmp_path, written):
    (tmp_path / "a").write_bytes(written.encode())
    assert decoding.read_text(tmp_path / "a") == written


@pytest.mark.parametrize(
    ("saved", "kind"), [('[Event "É"]', "pgn"), ("a\tb\n", "csv"), ("<plays/>", "bgg")]
)
def test_a_kind_is_known_in_utf_16(tmp_path, saved, kind):
    (tmp_path / "a.txt").write_bytes(saved.encode("utf-16"))
    assert kind_of(tmp_path / "a.txt") == kind


@pytest.mark.parametrize(
    ("name", "head", "game"),
    [
        ("a.csv", "P1,P2,Result\n", "{},Ana,1-0\n"),
        ("a.pgn", "", '[White "{}"]\n[Black "Ana"]\n[Result "1-0"]\n\n1. e4 1-0\n\n'),
    ],
)
def test_a_mix_of_encodings_cannot_make_two_players_of_one(reading, name, head, game):
    mixed = (head + game.format("José")).encode() + game.format("José").encode("cp1252")
    with pytest.raises(BadInput, match=r"'JosÃ©'.*'José'.*save the file as UTF-8"):
        reading(mixed, name=name)
    for sound in ("JOSÉ\u2019S TEAM", "VÍŠEK", "João", "Ångström", "Иванов"):
        assert reading(head + game.format(sound), name=name).games[0][0] == f"{sound} Ana"
