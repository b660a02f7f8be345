"""Makes .venv, and installs the project and requirements/NAME.txt into it unless they are there.

It runs before every command, so what only an installation needs is imported late.
"""

import os
import sys
import zlib
from pathlib import Path

# For each set of pins, the folders that are seldom imported, and so never compiled ahead.
LEFT_AS_SOURCE = {
    "run": "tests|pip|setuptools|pkg_resources|lexers|numpy|scipy",
    "dev": "tests",
    "benchmark": "tests",
}
ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def main(name: str) -> None:
    pins, stamp = Path("requirements", f"{name}.txt"), VENV / f"installed-{name}"
    os.chdir(ROOT)
    # The folder is part of the stamp because the project is installed by its path.
    wanted = b"%d" % zlib.crc32(
        bytes(ROOT) + pins.read_bytes() + Path("pyproject.toml").read_bytes()
    )
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing {pins} into {VENV}. This happens once.", file=sys.stderr, flush=True)
    if not succeeds(PYTHON, "-c", ""):
        run(sys.executable, "-m", "venv", "--clear", "--without-pip", VENV)
    flags = ["--quiet", "--disable-pip-version-check", "--no-compile", "--no-warn-script-location"]
    run(*find_pip(), "install", *flags, "--no-deps", "--requirement", pins, "-e", ".", "pip")
    link_checkout(VENV)
    # Python compiles a module when it is first imported, but may be told to keep none.
    if sys.dont_write_bytecode:
        skipped = rf"\b({LEFT_AS_SOURCE[name]})\b"
        succeeds(PYTHON, "-m", "compileall", "-j0", "-x", skipped, ".venv")
    stamp.write_bytes(wanted)


def link_checkout(venv: Path) -> None:
    """By a relative path: before 3.13, Python on Windows misreads one such as C:/Users/Begoña."""
    for link in venv.glob("[Ll]ib/**/site-packages/*eventcore_games.pth"):
        link.write_text(os.path.relpath(venv.parent, link.parent) + "\n")


def find_pip() -> list[str]:
    """Borrowing this Python's pip saves the seconds that `ensurepip` spends on compiling one."""
    own = [str(PYTHON), "-m", "pip"]
    borrowed = [sys.executable, "-m", "pip", "--python", str(PYTHON)]
    for pip in (own, borrowed):
        if succeeds(*pip, "--version"):
            return pip
    run(PYTHON, "-m", "ensurepip", "--default-pip")
    return own


def succeeds(*command: str | Path) -> bool:
    import subprocess

    try:
        return not subprocess.run(command, input=b"", capture_output=True).returncode
    except OSError:
        return False


def run(*command: str | Path) -> None:
    """Standard input and output are left for the command that the user asked for."""
    import subprocess

    if status := subprocess.run(command, input=b"", stdout=sys.stderr).returncode:
        sys.exit(status)


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in LEFT_AS_SOURCE:
        sys.exit(f"usage: scripts/install {'|'.join(LEFT_AS_SOURCE)}")
    main(sys.argv[1])
