"""What a terminal on Windows needs before it is like the others."""

import errno
import io
import os
import sys
from typing import Any

assert sys.platform == "win32"


class _Output(io.FileIO):
    def write(self, data: Any) -> int:
        """Windows calls it an invalid argument when the reader of a pipe has gone."""
        try:
            return super().write(data)
        except OSError as error:
            if error.errno == errno.EINVAL:
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
            raise


def prepare_streams() -> None:
    """A console obeys colours and clearing, and pipes and files get UTF-8 with plain newlines."""
    encoding = None if "PYTHONIOENCODING" in os.environ else "utf-8"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding=encoding, errors=stream.errors, newline="\n")
    if (old := sys.__stdout__) and sys.stdout is old and not old.isatty():
        output = io.BufferedWriter(_Output(old.fileno(), "w", closefd=False))
        sys.stdout = io.TextIOWrapper(output, old.encoding, old.errors, "\n", line_buffering=True)
    import colorama

    colorama.just_fix_windows_console()


def display_language() -> str:
    """The language of the user's Windows, such as `es_MX`. Windows does not set LANG."""
    import ctypes
    import locale

    return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
