"""Finds the command that was asked for, runs it, and turns errors into exit statuses."""

import atexit
import errno
import gc
import io
import logging
import sys
from importlib import import_module
from typing import Annotated, Any, Final, NoReturn

import typer
from typer.core import TyperCommand, TyperGroup

from cli.catalogue import _
from cli.commands.groups import for_typer
from cli.commands.preferences import take_preferences
from cli.terminal import preferences
from eventcore import Crashed, EventcoreError, Refusal, __version__
from eventcore.errors import reason_of
from eventcore.safe_text import did_you_mean, printable

SECTIONS: Final = {
    "playing": [
        "play",
        "serve",
        "games",
        "rules",
        "components",
        "recent",
        "show",
        "replay",
        "review",
        "share",
    ],
    "steps": ["new", "move", "undo", "redo", "amend", "hint", "note", "result"],
    "bugs": ["verify", "repro", "shrink", "fuzz", "fork", "diff", "repair", "schema"],
    "analysis": ["simulate", "tournament", "stats", "ratings", "report", "sql", "export"],
}
"""The commands in each folder of `commands`."""
TITLES: Final = {
    "playing": "Play",
    "steps": "Play a step at a time",
    "bugs": "Reproduce a bug",
    "analysis": "Run and analyse",
}
COMMANDS: Final = {name: section for section, names in SECTIONS.items() for name in names}
SYNONYMS: Final = dict.fromkeys(["standings", "leaderboard", "season", "table"], "stats")
"""Words that people try, which are spelt more like some other command than the one they want."""

FAILED: Final = 1
UNUSABLE: Final = 2

log = logging.getLogger(__name__)


class Translated:
    """A command whose help and usage errors are in the current language."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)  # type: ignore[misc, no-any-return]
        except typer.TyperException as error:
            from cli.help.mistakes import explained

            _refuse(ctx, explained(error, ctx))

    def format_usage(self, ctx: Any, formatter: Any) -> None:
        from cli.help.pages import write_usage

        write_usage(self, ctx, formatter)

    def format_help(self, ctx: Any, formatter: Any) -> None:
        from cli.help.pages import write_page

        write_page(self, ctx, formatter)


class Command(Translated, TyperCommand):
    allow_extra_args = True  # Typer's own error for them has no field to translate from.

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if (extra := super().parse_args(ctx, args)) and not ctx.resilient_parsing:
            _refuse(ctx, _("There are too many arguments: {extra}", extra=" ".join(extra)))
        return extra


class Commands(Translated, TyperGroup):
    """Imports a command only when it is used, so that it loads no other command's libraries."""

    def list_commands(self, ctx: Any) -> list[str]:
        return [*COMMANDS]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        alone = typer.Typer(add_completion=False, rich_markup_mode=None)
        module = import_module(f"cli.commands.{COMMANDS[cmd_name]}.{cmd_name}")
        alone.command(cmd_name, cls=Command)(for_typer(take_preferences, getattr(module, cmd_name)))
        return typer.main.get_command(alone)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            word = printable(args[0])
            advice = did_you_mean(SYNONYMS.get(word.lower(), word), [*COMMANDS])
            _refuse(ctx, _("there is no command '{word}'; {advice}", word=word, advice=advice))
        return super().resolve_command(ctx, args)

    def format_help(self, ctx: Any, formatter: Any) -> None:
        from cli.help.pages import write_commands

        super().format_help(ctx, formatter)
        for section, names in SECTIONS.items():
            commands = {name: self.get_command(ctx, name) for name in names}
            write_commands(TITLES[section], commands, formatter)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        preferences.take_language(args)
        return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except (typer.Exit, typer.Abort, BrokenPipeError):
            raise
        except Exception as error:
            raise typer.Exit(_report(error)) from error


def _refuse(context: typer.Context, mistake: str) -> NoReturn:
    from cli.help.mistakes import refuse

    refuse(context, mistake)


def _report(error: Exception) -> int:
    from cli.terminal.output import complain

    log.debug("command failed", exc_info=error)
    if isinstance(error, EventcoreError):
        complain(str(error))
        return FAILED if isinstance(error, Refusal) else UNUSABLE
    if isinstance(error, OSError):
        name = error.filename or (_("output") if error.errno == errno.ENOSPC else "")
        complain(": ".join(filter(None, [str(name), reason_of(error)])))
        return UNUSABLE
    what = error if isinstance(error, Crashed) else f"{type(error).__name__}: {error}"
    complain(_("this is a bug: {what}. Run it again with -vv for the traceback", what=what))
    return FAILED


app = typer.Typer(
    cls=Commands,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def eventcore(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Play board games with undo and replay, reproduce bugs from logs, analyse tournaments.

    Start with `eventcore play`. Each command has a --help of its own, with an example.

    Wherever a command takes a LOG, give a file, or `last` for the game that you played last. LOG#3
    is the third game in a file, and LOG@2 is a game's second abandoned line. The first four options
    below may also come after the command.
    """
    if version:
        print(f"eventcore {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from cli.terminal.welcome import welcome

        welcome()


app.callback(invoke_without_command=True)(for_typer(take_preferences, eventcore))


def command() -> Any:
    return typer.main.get_command(app)


def main(arguments: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if sys.platform == "win32":
        from cli.terminal import windows

        windows.prepare_streams()
    preferences.take_defaults()
    atexit.register(gc.freeze)  # This spares a last, slow search for cycles at exit.
    command()(arguments, prog_name="eventcore")
