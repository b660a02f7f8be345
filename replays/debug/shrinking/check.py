"""A user's own command as the judge of whether a game still fails."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from eventcore import BadInput, History, shell
from eventcore.bots.group import Group
from replays.catalogue import _
from replays.files.writer import as_bytes


class Check:
    """A game still fails if the command exits with the same status as for the original, not 0."""

    def __init__(self, command: str, seconds: float) -> None:
        self._command = command if "{}" in command else command + " {}"
        self._seconds = max(seconds, 5)
        self._status: int | None = None

    def fails(self, history: History) -> bool:
        status = self._run(history)
        if self._status is None:
            if status is None:
                raise BadInput(
                    _("the check did not finish in {seconds:g} s", seconds=self._seconds)
                )
            # The statuses with which sh and cmd say that they could not run a command.
            if status in (126, 127, 9009):
                raise BadInput(
                    _("the shell cannot run the check (exit status {status})", status=status)
                )
            self._status = status
        return bool(status) and status == self._status

    def _run(self, history: History) -> int | None:
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            log = Path(folder, "candidate.jsonl")
            log.write_bytes(as_bytes(history))
            quiet = subprocess.DEVNULL
            with Group(
                self._command.replace("{}", shell.quote(log)),
                shell=True,
                stdin=quiet,
                stdout=quiet,
                stderr=quiet,
            ) as process:
                try:
                    return process.wait(self._seconds)
                except subprocess.TimeoutExpired:
                    return None
                finally:
                    process.kill_all()
