"""Cleans up after an external bot, even if this process is killed outright."""

import subprocess
import sys
from typing import Final

from eventcore.bots import leftovers

_SCRIPT: Final = 'read -r group; read -r _; kill -s KILL -- "-$group"; exec "$@"'
"""Learns the bot's process group, and waits for its input to end before it cleans up."""


class Watchdog:
    """On Windows it has nothing to do: no child leaves a job, and none outlives this process."""

    def __init__(self, environment: dict[str, str]) -> None:
        self.mark = {leftovers.MARK: leftovers.new_mark()}
        """For the bot's environment."""
        self._process: subprocess.Popen[bytes] | None = None
        if sys.platform != "win32":
            sweep = [sys.executable, "-P", leftovers.__file__, self.mark[leftovers.MARK]]
            self._process = subprocess.Popen(
                ["/bin/sh", "-c", _SCRIPT, "watchdog", *sweep],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                bufsize=0,
                env=environment,
                start_new_session=True,
            )

    def watch(self, group: int) -> None:
        if self._process and self._process.stdin:
            self._process.stdin.write(b"%d\n" % group)

    def dismiss(self) -> None:
        """Kills the descendants that left the bot's group, and then the watchdog."""
        if self._process:
            leftovers.kill_marked(self.mark[leftovers.MARK])
            self._process.kill()
            self._process.communicate()
