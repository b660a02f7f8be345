"""Groups a bot's process with all that it starts, so that they can be ended together."""

import subprocess
import sys
from collections.abc import Sequence
from typing import Any

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _CREATE_SUSPENDED = 0x4
    _PROCESS_TERMINATE_AND_SET_QUOTA = 0x101
    _EXTENDED_LIMIT_INFORMATION = 9
    _KILL_ON_JOB_CLOSE = 0x2000

    class _BasicLimits(ctypes.Structure):
        _fields_ = (
            ("times", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("working_set", ctypes.c_size_t * 2),
            ("processes", wintypes.DWORD),
            ("affinity", ctypes.c_size_t),
            ("classes", wintypes.DWORD * 2),
        )

    class _Limits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

        _fields_ = (
            ("basic", _BasicLimits),
            ("counters", ctypes.c_uint64 * 6),
            ("memory", ctypes.c_size_t * 4),
        )

    def _call(name: str, *arguments: object) -> wintypes.HANDLE:
        function = getattr(ctypes.WinDLL("kernel32", use_last_error=True), name)
        function.restype = wintypes.HANDLE
        if not (result := function(*arguments)):
            raise ctypes.WinError(ctypes.get_last_error())
        return wintypes.HANDLE(result)

    class Group(subprocess.Popen[bytes]):
        """A job object. Windows ends it when its handle is closed, or this process dies."""

        def __init__(self, command: str | Sequence[str], **options: Any) -> None:
            import psutil

            # Suspended until it is in the job, or it could start a child outside.
            flags = _CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
            super().__init__(command, creationflags=flags, **options)
            try:
                self._jobs = [job := _call("CreateJobObjectW", None, None)]
                limits = _Limits(_BasicLimits(flags=_KILL_ON_JOB_CLOSE))
                settings = _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
                _call("SetInformationJobObject", job, *settings)
                process = _call("OpenProcess", _PROCESS_TERMINATE_AND_SET_QUOTA, False, self.pid)
                _call("AssignProcessToJobObject", job, process)
                _call("CloseHandle", process)
                psutil.Process(self.pid).resume()
            except BaseException:
                self.kill()
                raise

        def kill_all(self) -> None:
            while self._jobs:
                _call("CloseHandle", self._jobs.pop())

else:
    import os
    import signal
    from contextlib import suppress

    class Group(subprocess.Popen[bytes]):
        """A process group. A child may leave it: `leftovers` finds those."""

        def __init__(self, command: str | Sequence[str], **options: Any) -> None:
            super().__init__(command, start_new_session=True, **options)

        def kill_all(self) -> None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal.SIGKILL)
