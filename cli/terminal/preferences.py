"""The language, the characters and the diagnostics that the terminal shows."""

import logging
import os
import re
import sys
from contextvars import ContextVar
from itertools import pairwise, takewhile
from typing import Final, get_args

from eventcore.translation import Language, language

ascii_only: ContextVar[bool] = ContextVar("ascii_only", default=False)
plain_lines: ContextVar[bool] = ContextVar("plain_lines", default=False)
"""Whether nothing may be redrawn, as for a screen reader."""

PACKAGES: Final = ("eventcore", "replays", "analytics", "cli")


class _Warnings(logging.Handler):
    """Prints a logged warning like any other warning, unless it repeats the last one."""

    _last = ""

    def emit(self, record: logging.LogRecord) -> None:
        from cli.terminal.output import warn  # It imports this module.

        text = record.getMessage()
        if record.exc_info:
            sys.stderr.write(self.format(record) + "\n")
        elif text != self._last:
            warn(text)
        self._last = text


def take_defaults() -> None:
    """Uses the locale's language, ASCII unless the output is Unicode, and no diagnostics."""
    variables = ("EVENTCORE_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    locale = next(filter(None, map(os.environ.get, variables)), "")
    if sys.platform == "win32" and not locale:
        from cli.terminal import windows

        locale = windows.display_language()
    language.set(language_of(locale) or "en")
    ascii_only.set(not (sys.stdout.encoding or "").lower().startswith("utf"))
    plain_lines.set(os.environ.get("EVENTCORE_PLAIN", "") not in ("", "0"))
    for package in PACKAGES:
        logging.getLogger(package).handlers = [_Warnings(logging.WARNING)]


def take_language(arguments: list[str]) -> None:
    """Looks ahead for --lang, because help and a mistake may come before it is read."""
    given = takewhile(lambda word: word != "--", arguments)
    words = [part for word in given for part in re.split("(?<=^--lang)=", word)]
    for option, value in pairwise(words):
        if option == "--lang" and (found := language_of(value)):
            language.set(found)


def language_of(locale: str) -> Language | None:
    return next((each for each in get_args(Language) if locale[:2].lower() == each), None)


def show_diagnostics(*, in_detail: bool, as_json: bool) -> None:
    # The libraries log through `logging`, so only those who ask pay for importing structlog.
    import structlog
    from structlog import dev, processors, stdlib

    render: list[structlog.typing.Processor] = (
        [processors.format_exc_info, processors.JSONRenderer()]
        if as_json
        else [dev.ConsoleRenderer(colors=False, exception_formatter=dev.plain_traceback)]
    )
    handler = logging.StreamHandler()
    handler.formatter = stdlib.ProcessorFormatter(
        foreign_pre_chain=[
            stdlib.add_log_level,
            stdlib.ExtraAdder(),
            processors.TimeStamper("iso"),
        ],
        processors=[stdlib.ProcessorFormatter.remove_processors_meta, *render],
    )
    for package in PACKAGES:
        logger = logging.getLogger(package)
        logger.handlers = [handler]
        logger.setLevel(logging.DEBUG if in_detail else logging.INFO)
