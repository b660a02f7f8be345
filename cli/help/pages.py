"""Writes a command's help page in the current language."""

import inspect
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Final

from cli.commands import preferences
from cli.help.catalogue import _
from cli.help.values import Value

Translate = Callable[[str], str]

_SECTIONS: Final = {"argument": _.later("Arguments"), "option": _.later("Options")}
_PLACEHOLDER: Final = re.compile(r"\b[A-Z]{3,}\b")
"""A word that stands for a value, as in `LOG` or `KEY=VALUE`."""
_VERBATIM: Final = "\b\n"
"""Begins a paragraph that is never wrapped: a heading, and what to type."""


def translated(text: str) -> str:
    return _(_as_template(text))


def placeholders(text: str, translate: Translate = translated) -> str:
    return _PLACEHOLDER.sub(lambda found: translate(found[0]), text)


def write_usage(command: Any, context: Any, formatter: Any) -> None:
    formatter.write_usage(context.command_path, _usage(command, context, translated), _("Usage: "))


def write_page(command: Any, context: Any, formatter: Any) -> None:
    write_usage(command, context, formatter)
    formatter.write_paragraph()
    with formatter.indentation():
        formatter.write_text(_description(command, translated))
    for kind, title in _SECTIONS.items():
        if rows := [*_rows(command, context, kind, translated)]:
            with formatter.section(str(title)):
                formatter.write_dl(rows)


def write_commands(title: str, commands: Mapping[str, Any], formatter: Any) -> None:
    """Lists the commands, each with the first sentence of its help."""
    rows = [
        (name, re.split(r"(?<=\.)\s", _description(command, translated))[0])
        for name, command in commands.items()
    ]
    with formatter.section(translated(title)):
        formatter.write_dl(rows)


def texts_of(contexts: Iterable[Any], titles: Iterable[str]) -> list[str]:
    """Every text that these commands' pages look up in the catalogue."""
    texts = [*titles]

    def note(text: str) -> str:
        texts.append(text)
        return text

    for context in contexts:
        command = context.command
        _usage(command, context, note)
        _description(command, note)
        for kind in _SECTIONS:
            [*_rows(command, context, kind, note)]
    return [*map(_as_template, texts)]


def _usage(command: Any, context: Any, translate: Translate) -> str:
    pieces = ["[OPTIONS]"]
    for each in command.get_params(context):
        if each.param_type_name == "argument":
            pieces.append(each.metavar if each.required else f"[{each.metavar}]")
    if context.parent is None:
        pieces += "COMMAND", "[ARGS]..."
    return placeholders(" ".join(pieces), translate)


def _description(command: Any, translate: Translate) -> str:
    paragraphs = []
    for paragraph in inspect.cleandoc(command.help).split("\n\n"):
        if paragraph.startswith(_VERBATIM):
            heading, _newline, typed = paragraph.removeprefix(_VERBATIM).partition("\n")
            paragraphs.append(f"{_VERBATIM}{translate(heading)}\n{typed}")
        else:
            paragraphs.append(translate(paragraph.replace("\n", " ")))
    return "\n\n".join(paragraphs)


def _rows(command: Any, context: Any, kind: str, translate: Translate) -> Iterator[tuple[str, str]]:
    for parameter in command.get_params(context):
        is_on_first_page = context.parent and parameter.name in preferences.NAMES
        if parameter.param_type_name != kind or is_on_first_page:
            continue
        purpose, names = translate(parameter.help), ", ".join(sorted(parameter.opts, key=len))
        if kind == "argument":
            yield placeholders(parameter.metavar, translate), purpose
        elif parameter.is_flag or parameter.count:
            yield names, purpose
        else:
            value = Value.of(command, parameter)
            placeholder = "|".join(value.choices) or placeholders(parameter.metavar, translate)
            yield f"{names} {placeholder}", purpose + _remarks(parameter, value)


def _remarks(option: Any, value: Value) -> str:
    remarks = [
        _("required") if option.required else "",
        "" if option.default in (None, "") else _("default: {value}", value=option.default),
        value.limits,
    ]
    return f"  [{'; '.join(filter(None, remarks))}]" if any(remarks) else ""


def _as_template(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")
