"""Says what is wrong with a command line."""

import sys
from typing import Any, NoReturn

import typer

from cli.help.catalogue import _
from cli.help.pages import placeholders
from cli.help.values import Value
from eventcore.safe_text import printable


def refuse(context: Any, mistake: str) -> NoReturn:
    """Prints the command's usage and the mistake, and ends the program."""
    command = f"{context.command_path} --help"
    print(
        context.get_usage(),
        _("Try '{command}' for help.", command=command),
        "",
        _("Error: {message}", message=printable(mistake)),
        sep="\n",
        file=sys.stderr,
    )
    raise typer.Exit(2)


def explained(error: typer.TyperException, context: Any) -> str:
    """Words the error from its fields. Where they do not say enough, Typer's own words stand."""
    if isinstance(error, typer.BadParameter) and error.param:
        return _bad_value(error, error.param, context)
    # Typer keeps the classes of its other errors private, so they are known by this field.
    if name := getattr(error, "option_name", None):
        return _bad_option(name, getattr(error, "possibilities", None) or [], context)
    return error.format_message()


def _bad_value(error: typer.BadParameter, parameter: Any, context: Any) -> str:
    is_option = parameter.param_type_name == "option"
    name = max(parameter.opts, key=len) if is_option else placeholders(parameter.metavar)
    if not error.message:
        return _("{name} is missing.", name=name)
    if wanted := Value.of(context.command, parameter).description:
        return _("{name} must be {wanted}.", name=name, wanted=wanted)
    return f"{name}: {error.message}"


def _bad_option(name: str, similar: list[str], context: Any) -> str:
    for option in context.command.get_params(context):
        if name in option.opts:
            if option.is_flag or option.count:
                return _("{name} takes no value.", name=name)
            return _("{name} needs a value.", name=name)
    if similar:
        return _("There is no option {name}. Did you mean {other}?", name=name, other=similar[0])
    return _("There is no option {name}.", name=name)
