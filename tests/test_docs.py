"""The manual's `console` and `pycon` blocks are run, and must print what it shows."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conftest import ROOT, THREAD_VARIABLES

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    text = page.read_text(encoding="utf-8")
    return "\n".join(re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL))


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.stem)


@pytest.fixture
def checkout(tmp_path, monkeypatch, examples):
    """A copy of the source, so that a page may plant a bug in it."""
    for name in ("eventcore", "examples"):
        shutil.copytree(ROOT / name, tmp_path / name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONUTF8", "1")
    for name in THREAD_VARIABLES:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


@pages_with("console")
def test_commands_print_what_is_shown(page, checkout):
    """A command that is shown without output only has to exit as its comment says."""
    for example in re.split(r"^\$ ", blocks(page, "console"), flags=re.MULTILINE)[1:]:
        command, shown = re.split(r"(?<!\\)\n", example, maxsplit=1)
        done = subprocess.run(
            command,
            shell=True,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        report = f"$ {command}\n{done.stdout}"
        assert done.returncode == int(command.partition("# exits ")[2] or 0), report
        # Only a slow machine takes long enough to say how far a tournament has got.
        printed = re.sub(r".*; \d+ of about \d+ games\n", "", done.stdout)
        is_as_shown = doctest.OutputChecker().check_output(shown, printed, LOOSELY)
        assert is_as_shown or not shown.strip(), report


@pages_with("pycon")
def test_python_examples(page, checkout):
    examples = doctest.DocTestParser().get_doctest(blocks(page, "pycon"), {}, page.name, None, 0)
    assert doctest.DocTestRunner(optionflags=LOOSELY).run(examples).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


@pytest.mark.parametrize("page", ["tutorial", "writing-games", "secrets"])
def test_an_authors_page_quotes_games_that_are_tested(page):
    for_tests = [ROOT / "tests/eventcore/rules/auction.py", ROOT / "tests/partners.py"]
    files = [*(ROOT / "examples").rglob("*.py"), *for_tests]
    source = "".join(path.read_text(encoding="utf-8") for path in files)
    quoted = [line.strip() for line in blocks(ROOT / "docs" / f"{page}.md", "python").splitlines()]
    assert quoted
    assert [line for line in quoted if line not in source] == []
