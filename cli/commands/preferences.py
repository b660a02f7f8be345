"""The options that every command takes, before or after its name."""

from typing import Annotated, Final, get_args

import typer
from typer import Option

from cli.catalogue import _
from cli.commands.groups import FlagGroup
from cli.terminal.preferences import ascii_only, language_of, show_diagnostics
from eventcore.translation import Language, language


def _use_language(wanted: str | None) -> str | None:
    """Typer calls this as it reads --lang."""
    if found := language_of(wanted or ""):
        language.set(found)
    elif wanted:
        raise typer.BadParameter(_("choose from {known}", known=", ".join(get_args(Language))))
    return found


class Preferences(FlagGroup, frozen=True):
    lang: Annotated[
        str | None,
        Option(
            "--lang",
            metavar="en|es",
            callback=_use_language,
            help="The language to use. By default it is your system's.",
        ),
    ] = None
    ascii: Annotated[bool, Option("--ascii", help="Draw with ASCII characters only.")] = False
    verbose: Annotated[
        int, Option("-v", "--verbose", count=True, help="Show diagnostics. Use -vv for more.")
    ] = 0
    log_json: Annotated[bool, Option("--log-json", help="Show diagnostics as JSON Lines.")] = False


NAMES: Final = Preferences.__struct_fields__


def take_preferences(context: typer.Context, preferences: Preferences) -> None:
    """Runs twice: for the options before the command's name, and then for those after it."""
    earlier: Preferences = context.obj or Preferences()
    context.obj = preferences
    if preferences.ascii:
        ascii_only.set(True)
    verbosity, as_json = (
        earlier.verbose + preferences.verbose,
        earlier.log_json or preferences.log_json,
    )
    if verbosity or as_json:
        show_diagnostics(in_detail=verbosity > 1, as_json=as_json)
