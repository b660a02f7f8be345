"""What Typer says of a command line that it cannot read."""

import sys
from typing import Any, Final

from cli.help.catalogue import _
from cli.help.pages import placeholders
from eventcore.wording import retold

_OF_TYPER: Final = (
    _.later("No such option: {option} (Possible options: {options})"),
    _.later("No such option: {option}"),
    _.later("Option {option} requires an argument."),
    _.later("Option {option} does not take a value."),
    _.later("Got unexpected extra argument(s) ({arguments})"),
    _.later("Missing argument {name}."),
    _.later("Missing option {name}."),
    _.later("Invalid value for {name}: {why}"),
    _.later("Invalid value: {why}"),
    _.later("{value} is not a valid int."),
    _.later("{value} is not a valid int range."),
    _.later("{value} is not a valid float."),
    _.later("{value} is not a valid float range."),
    _.later("{value} is not in the range {range}."),
    _.later("{value} is not one of {choices}."),
    _.later("{value} does not match the formats {formats}."),
    _.later("Path {path} is not readable."),
)


def say_mistake(error: Any) -> None:
    lines, message = [], error.format_message()
    if context := getattr(error, "ctx", None):
        command = f"{context.command_path} {context.help_option_names[0]}"
        lines += [context.get_usage(), _("Try '{command}' for help.", command=command), ""]
    if parameter := getattr(error, "param", None):
        name = parameter.get_error_hint(context)
        message = message.replace(name, placeholders(name), 1)
    lines.append(_("Error: {message}", message=retold(message, _OF_TYPER)))
    print(*lines, sep="\n", file=sys.stderr)
