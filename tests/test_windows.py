"""What differs on Windows. It runs everywhere, with stand-ins where it must."""

import io
import json
import os
import runpy
import site
import subprocess
import sys
from pathlib import Path
from threading import Event, Thread
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.store import cache
from eventcore import Match, shell
from replays import read_log
from replays.files.locking import locked
from tests.conftest import ROOT


@pytest.fixture
def windows_shell(monkeypatch):
    monkeypatch.setattr(shell, "WINDOWS", True)


def as_on_windows(monkeypatch, source, **modules):
    """A module's names as Windows would have them, given stand-ins for what it imports."""
    for name, module in modules.items():
        monkeypatch.setitem(sys.modules, name, module)
    with monkeypatch.context() as briefly:
        briefly.setattr(sys, "platform", "win32")
        return SimpleNamespace(**runpy.run_path(str(ROOT / source)))


@pytest.mark.parametrize(
    ("word", "typed"),
    [
        (r"C:\Users\Begoña\a.jsonl", r"C:\Users\Begoña\a.jsonl"),
        (r"C:\My games\a.jsonl", r'"C:\My games\a.jsonl"'),
        ("C:\\My games\\", r'"C:\My games\\"'),
        ("Ed&Wolf", '"Ed&Wolf"'),
        ("Ana,Leo", '"Ana,Leo"'),
        ('say "hi"', '"say ""hi"""'),
        ("", '""'),
    ],
)
def test_a_printed_word_has_double_quotes_or_none(windows_shell, word, typed):
    assert shell.quote(word) == typed


def test_a_backslash_in_a_command_is_part_of_a_path(windows_shell):
    command = r""""C:\Program Files\py.exe" bots\hal.py 'two words' \\host\#1"""
    words = [r"C:\Program Files\py.exe", r"bots\hal.py", "two words", r"\\host\#1"]
    assert shell.split(command) == words


@given(st.lists(st.text("a \\'\"#ñ")))
def test_words_joined_for_sh_split_alike_on_windows(words):
    """A tournament keeps its bots' commands in that form."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shell, "WINDOWS", False)
        command = shell.join(words)
        patch.setattr(shell, "WINDOWS", True)
        assert shell.split(command) == words


def test_this_systems_shell_reads_a_printed_command_back():
    words = ["C:\\My games\\", "Ed & Wolf", "it's", "Begoña", "a|b>c", "(1)", ""]
    code = "import json, sys; print(json.dumps(sys.argv[1:]))"
    printed = subprocess.check_output(shell.join([sys.executable, "-c", code, *words]), shell=True)
    assert json.loads(printed) == words


def test_the_way_to_resume_can_be_pasted_into_cmd(windows_shell, run):
    said = run("play", "gardens", "-p", "Ana", "-p", "Leo", "--log", "my game.jsonl", typed="quit")
    assert 'eventcore play "my game.jsonl"' in said.out + said.err


def test_a_script_is_a_bot(tmp_path):
    is_windows = sys.platform == "win32"
    script = tmp_path / ("my bot.cmd" if is_windows else "my bot")
    first_line = "@echo off" if is_windows else "#!/bin/sh"
    (tmp_path / "bot.py").write_bytes((ROOT / "examples/bots/eager.py").read_bytes())
    script.write_text(
        f"{first_line}\n{shell.join([sys.executable, tmp_path / 'bot.py'])}\n",
        "oem" if is_windows else None,
    )
    script.chmod(0o755)
    with Match.start("gardens", [f"exec:{shell.quote(script)}", "bot:random"], seed=1) as match:
        match.advance()
    assert match.history.result
    assert not match.history.declared


def test_a_lock_keeps_out_a_writer_and_no_reader(run):
    run("new", "gardens", "a.jsonl", "-p", "Ana", "-p", "Leo")
    has_it = Event()

    def write():
        with io.FileIO("a.jsonl", "r+b") as file, locked(file):
            has_it.set()

    with io.FileIO("a.jsonl", "r+b") as file, locked(file):
        (writer := Thread(target=write)).start()
        assert not read_log("a.jsonl").moves
        assert not has_it.wait(0.1)
    writer.join()
    assert has_it.is_set()


def test_the_lock_is_waited_for_and_released_at_one_byte_past_any_log(monkeypatch, tmp_path):
    calls = []

    def locking(_descriptor, mode, length):
        calls.append((mode, file.tell(), length))
        if len(calls) == 1:
            raise PermissionError

    msvcrt = SimpleNamespace(locking=locking, LK_NBLCK="lock", LK_UNLCK="unlock")
    module = as_on_windows(monkeypatch, "replays/files/locking.py", msvcrt=msvcrt)
    with io.FileIO(tmp_path / "a.jsonl", "w+b") as file, module.locked(file):
        file.seek(0)
    assert calls == [(mode, 2**31 - 2, 1) for mode in ("lock", "lock", "unlock")]
    assert (tmp_path / "a.jsonl").stat().st_size == 0


def test_an_old_cache_is_deleted_though_its_lock_left_no_file(tmp_path):
    with cache.folder_for([tmp_path / "old" / "a.jsonl"], everything=False) as old:
        (old / "store.duckdb").touch()
    (old / "lock").unlink(missing_ok=True)
    os.utime(old, (0, 0))
    with cache.folder_for([tmp_path / "new" / "a.jsonl"], everything=False) as new:
        assert new.exists()
        assert not old.exists()


@pytest.mark.parametrize(("chosen", "written"), [(None, b"\xc3\xb1\n"), ("cp1252", b"\xf1\n")])
def test_a_pipe_gets_utf_8_and_plain_newlines(monkeypatch, chosen, written):
    colorama = SimpleNamespace(just_fix_windows_console=lambda: None)
    module = as_on_windows(monkeypatch, "cli/terminal/windows.py", colorama=colorama)
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    if chosen:
        monkeypatch.setenv("PYTHONIOENCODING", chosen)
    pipe = io.TextIOWrapper(io.BytesIO(), "cp1252", newline="\r\n")
    monkeypatch.setattr(sys, "stdout", pipe)
    monkeypatch.setattr(sys, "stderr", pipe)
    module.prepare_streams()
    print("ñ", flush=True)
    assert pipe.buffer.getvalue() == written


@pytest.mark.skipif(not hasattr(os, "eventfd"), reason="needs a file that gives EINVAL")
def test_an_invalid_argument_in_writing_is_a_closed_pipe(monkeypatch):
    module = as_on_windows(monkeypatch, "cli/terminal/windows.py")
    with module._Output(os.eventfd(0), "w") as output, pytest.raises(BrokenPipeError):
        output.write(b"x")


@pytest.mark.parametrize("packages", ["Lib/site-packages", "lib/python3.11/site-packages"])
def test_the_checkout_is_found_in_any_code_page(tmp_path, monkeypatch, packages):
    checkout = tmp_path / "Ángel"
    (folder := checkout / ".venv" / packages).mkdir(parents=True)
    (link := folder / "_editable_impl_eventcore_games.pth").write_bytes(bytes(checkout))
    runpy.run_path(str(ROOT / "scripts/install.py"))["link_checkout"](checkout / ".venv")
    assert link.read_bytes().isascii()
    monkeypatch.setattr(sys, "path", [])
    site.addsitedir(str(folder))
    assert checkout in map(Path, sys.path)


@pytest.mark.parametrize("name", ["eventcore", "install", "test"])
def test_each_script_has_the_line_ends_that_its_shell_needs(name):
    for_cmd = (ROOT / "scripts" / f"{name}.cmd").read_bytes()
    assert for_cmd.count(b"\r\n") == for_cmd.count(b"\n")
    assert b"\r" not in (ROOT / "scripts" / name).read_bytes()
