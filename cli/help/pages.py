"""A command's help page, laid out as Typer does it."""

import inspect
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Final

from cli.help.catalogue import _
from eventcore.wording import retold

Translate = Callable[[str], str]

_SECTIONS: Final = {"argument": _.later("Arguments"), "option": _.later("Options")}
_REMARKS: Final = (_.later("default: {value}"), _.later("required"))
_PLACEHOLDER: Final = re.compile(r"\b[A-Z]{3,}\b|(?<=<)(?:str|path|(?:int|float)(?: range)?)(?=>)")
"""What stands for a value: `LOG`, `KEY=VALUE` or `<int>`."""
_VERBATIM: Final = "\b\n"
"""Begins a paragraph that is never wrapped: a heading, and what to type."""


def translated(text: str) -> str:
    return _(_as_template(text))


def placeholders(text: str, translate: Translate = translated) -> str:
    return _PLACEHOLDER.sub(lambda found: translate(found[0]), text)


def write_usage(command: Any, context: Any, formatter: Any) -> None:
    pieces = placeholders(" ".join(command.collect_usage_pieces(context)))
    formatter.write_usage(context.command_path, pieces, _("Usage: "))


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
    """Each with the first sentence of its help."""
    rows = [
        (name, re.split(r"(?<=\.)\s", _description(command, translated))[0])
        for name, command in commands.items()
    ]
    with formatter.section(translated(title)):
        formatter.write_dl(rows)


def texts_of(contexts: Iterable[Any], titles: Iterable[str]) -> list[str]:
    """All that the pages of some commands look up in the catalogue."""
    texts = [*titles]

    def note(text: str) -> str:
        texts.append(text)
        return text

    for context in contexts:
        command = context.command
        placeholders(" ".join(command.collect_usage_pieces(context)), note)
        _description(command, note)
        for kind in _SECTIONS:
            [*_rows(command, context, kind, note)]
    return [*map(_as_template, texts)]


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
        if parameter.param_type_name == kind and (record := parameter.get_help_record(context)):
            term, purpose = record[0], parameter.help or ""
            parts = [translate(purpose)] if purpose else []
            if remarks := record[1].removeprefix(purpose).strip()[1:-1]:
                parts.append(f"[{'; '.join(retold(r, _REMARKS) for r in remarks.split('; '))}]")
            yield placeholders(term, translate), "  ".join(parts)


def _as_template(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")
