"""What a terminal on Windows needs before it is like the others."""

import io
import os
import sys

assert sys.platform == "win32"


def prepare_streams() -> None:
    """A console obeys colours and clearing, and pipes and files get UTF-8 with plain newlines."""
    encoding = None if "PYTHONIOENCODING" in os.environ else "utf-8"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding=encoding, errors=stream.errors, newline="\n")
    import colorama

    colorama.just_fix_windows_console()


def display_language() -> str:
    """Such as `es_MX`. Windows sets no LANG."""
    import ctypes
    import locale

    return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
