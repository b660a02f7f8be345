import shutil

import pytest

pytest.register_assert_rewrite("tests.released.stored")

from tests.released.stored import RELEASE  # noqa: E402


@pytest.fixture(autouse=True)
def _among_the_stored_files(tmp_path, monkeypatch):
    """Every test runs in a copy of its own."""
    shutil.copytree(RELEASE, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
