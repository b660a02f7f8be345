import shutil
import sys
import tomllib
from pathlib import Path

import pytest

pytest.register_assert_rewrite("tests.released.stored")

from tests.released.stored import FIRST  # noqa: E402

PLUG_IN_MODULES = {"tic_tac_toe", "pig", "kuhn_poker", "goofspiel", "race", "auction"}


@pytest.fixture
def release():
    """A test is about the first release, unless it is parametrised by this name."""
    return FIRST


@pytest.fixture(autouse=True)
def _among_the_stored_files(release, tmp_path, monkeypatch):
    """Every test runs in a copy of its own."""
    shutil.copytree(release, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def plug_ins(install, monkeypatch):
    """Installs the release's own games, ahead of today's examples of the same names."""
    for stored in [*Path().rglob("*.*.txt")]:
        stored.rename(stored.with_suffix(""))
    for file in Path.cwd().glob("*/pyproject.toml"):
        for group, names in tomllib.loads(file.read_text())["project"]["entry-points"].items():
            install(group.removeprefix("eventcore."), **names)
        monkeypatch.syspath_prepend(file.parent)
    for name in filter(Path.is_dir, map(Path, ["race", "auction"])):
        install("games", **{name.name: f"{name}:{name.name.title()}"})
        monkeypatch.syspath_prepend(name.absolute())
    todays = _forget_the_plug_ins()
    yield
    _forget_the_plug_ins()
    sys.modules.update(todays)


def _forget_the_plug_ins():
    names = [name for name in sys.modules if name.partition(".")[0] in PLUG_IN_MODULES]
    return {name: sys.modules.pop(name) for name in names}
