"""The options that every command takes, before or after its name."""

import logging
import os
import re
import sys
from contextvars import ContextVar
from itertools import pairwise, takewhile
from typing import Any, Final, get_args

import typer
from typer.core import TyperOption

from cli.catalogue import _
from eventcore.language import Language, language

ascii_only: ContextVar[bool] = ContextVar("ascii_only", default=False)

PACKAGES: Final = ("eventcore", "replays", "analytics", "cli")


class _Warnings(logging.Handler):
    """Shows what the packages warn of as a command's own warnings are shown."""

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
    """The locale's language, ASCII for a terminal that has nothing else, and only warnings."""
    variables = ("EVENTCORE_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    locale = next(filter(None, map(os.environ.get, variables)), "")
    if sys.platform == "win32" and not locale:
        from cli.terminal import windows

        locale = windows.display_language()
    language.set(_language_of(locale) or "en")
    ascii_only.set(not (sys.stdout.encoding or "").lower().startswith("utf"))
    for package in PACKAGES:
        logging.getLogger(package).handlers = [_Warnings(logging.WARNING)]


def take_language(arguments: list[str]) -> None:
    """Looks ahead for --lang, because help and a mistake may come before it is read."""
    given = takewhile(lambda word: word != "--", arguments)
    words = [part for word in given for part in re.split("(?<=^--lang)=", word)]
    for option, value in pairwise(words):
        if option == "--lang" and (found := _language_of(value)):
            language.set(found)


def options(*, hidden: bool) -> list[TyperOption]:
    def option(names: str, callback: Any, help: str, **more: Any) -> TyperOption:
        return TyperOption(
            param_decls=names.split(),
            callback=lambda context, _option, value: value and callback(context, value),
            help=help,
            expose_value=False,
            hidden=hidden,
            **more,
        )

    return [
        option("--lang", _speak, "The language. Default: the locale's.", metavar="en|es"),
        option("--ascii", _use_ascii, "Draw with ASCII characters only.", is_flag=True),
        # With no type, a count is shown with its range.
        option(
            "-v --verbose", _be_verbose, "Show diagnostics; twice for more.", count=True, type=int
        ),
        option("--log-json", _log_json, "Show diagnostics as JSON Lines.", is_flag=True),
    ]


def _language_of(locale: str) -> Language | None:
    return next((each for each in get_args(Language) if locale[:2].lower() == each), None)


def _speak(_context: typer.Context, wanted: str) -> None:
    if not (found := _language_of(wanted)):
        raise typer.BadParameter(_("choose from {known}", known=", ".join(get_args(Language))))
    language.set(found)


def _use_ascii(_context: typer.Context, _on: bool) -> None:
    ascii_only.set(True)


def _be_verbose(context: typer.Context, times: int) -> None:
    context.meta["level"] = logging.INFO if times == 1 else logging.DEBUG
    _show_diagnostics(context)


def _log_json(context: typer.Context, _on: bool) -> None:
    context.meta["json"] = True
    _show_diagnostics(context)


def _show_diagnostics(context: typer.Context) -> None:
    # The libraries log through `logging`, so only those who ask pay for importing structlog.
    import structlog
    from structlog import dev, processors, stdlib

    render: list[structlog.typing.Processor] = (
        [processors.format_exc_info, processors.JSONRenderer()]
        if context.meta.get("json")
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
        logger.setLevel(context.meta.get("level", logging.INFO))
