import sys

import pytest

from cli.terminal.output import say


@pytest.fixture
def on_a_terminal(capsys, monkeypatch):
    def printed(text):
        monkeypatch.setenv("COLUMNS", "30")
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        say(text)
        return capsys.readouterr().out

    return printed


def test_a_long_line_is_broken_between_words(on_a_terminal):
    printed = on_a_terminal("  Era la última nube. Gana el invierno.")
    assert printed == "  Era la última nube. Gana el\ninvierno.\n"


@pytest.mark.parametrize(
    "line", ["To go on: eventcore play last --lang es", r"C:\Users\Ana María\games\one game.jsonl"]
)
def test_a_command_or_a_path_stays_one_line(on_a_terminal, line):
    assert on_a_terminal(line) == line + "\n"
