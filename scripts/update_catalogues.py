"""Brings gettext catalogues in line with the texts in Python, help, templates and SQL questions.

    .venv/bin/python scripts/update_catalogues.py [FOLDER...]

New texts get an empty translation, which fails a test until it is filled in. Texts that are gone
are dropped. A text belongs to the nearest folder above it that has a `locale` folder.
"""

import ast
import re
import sys
from io import BytesIO
from itertools import takewhile
from pathlib import Path

from babel.messages import Catalog, extract, pofile
from jinja2.ext import babel_extract

ROOT = Path(__file__).parent.parent
PACKAGES = ("eventcore", "replays", "analytics", "cli")
LANGUAGES = {"es": "nplurals=2; plural=(n != 1);"}
KEYWORDS = {"_": None, "later": None, "plural": (1, 2)}


def folders() -> list[Path]:
    return sorted(
        found.parent for package in PACKAGES for found in (ROOT / package).rglob("locale")
    )


def texts_in(folder: Path) -> Catalog:
    owners = folders()
    texts = Catalog()
    for pattern, reader in READERS.items():
        for source in sorted(folder.rglob(pattern)):
            if next(parent for parent in source.parents if parent in owners) == folder:
                for text in reader(source):
                    texts.add(text)
    for text in in_help() if folder == ROOT / "cli" / "help" else ():
        texts.add(text)
    return texts


def in_help() -> list[str]:
    """The commands' docstrings by paragraph, their options' help, and what stands for values."""
    from cli.help.pages import texts_of
    from cli.main import COMMANDS, TITLES, command

    group = command()
    root = group.context_class(group)
    commands = [group.get_command(root, name) for name in COMMANDS]
    return texts_of([root, *(each.context_class(each, root) for each in commands)], TITLES.values())


def in_python(source: Path) -> list[str | tuple[str, ...]]:
    """Babel's own reader misses a text that is among the values of another."""
    tree = ast.parse(source.read_text(encoding="utf-8"))
    calls = [node for node in ast.walk(tree) if texts_of_call(node)]
    calls.sort(key=lambda call: (call.lineno, call.col_offset))
    texts = [tuple(text.value for text in texts_of_call(call)) for call in calls]
    return [forms if len(forms) > 1 else forms[0] for forms in texts]


def texts_of_call(node: ast.AST) -> list[ast.Constant]:
    """The literals that a call gives a catalogue to translate: one, or a singular and a plural."""
    if not isinstance(node, ast.Call):
        return []
    name = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
    count = len(KEYWORDS[name] or [1]) if name in KEYWORDS else 0
    return [text for text in node.args[:count] if isinstance(text, ast.Constant)]


def in_template(source: Path) -> list[str]:
    found = extract.extract_from_file(babel_extract, source, KEYWORDS, options={"silent": "false"})
    return [text for _line, text, *_rest in found]


def in_question(source: Path) -> list[str]:
    """Its question, what it shows, and the subjects, which are the strings with a capital."""
    lines = source.read_text(encoding="utf-8").splitlines()
    comments = [line[2:].strip() for line in takewhile(lambda line: line.startswith("--"), lines)]
    code = "\n".join(line for line in lines if not line.lstrip().startswith("--"))
    subjects = [text for text in re.findall("'([^']*)'", code) if text[:1].isupper()]
    texts = [*comments[:1], " ".join(comments[1:])]
    return [*filter(None, texts), *(text + "{what}" * text.endswith(" ") for text in subjects)]


def in_views(source: Path) -> list[str]:
    return re.findall(r"COMMENT ON VIEW \w+ IS '(.*)';", source.read_text(encoding="utf-8"))


READERS = {
    "*.py": in_python,
    "*.html": in_template,
    "[0-9]*.sql": in_question,
    "views.sql": in_views,
}


def read(folder: Path, language: str) -> Catalog:
    path = folder / "locale" / f"{language}.po"
    return pofile.read_po(BytesIO(path.read_bytes() if path.exists() else header(language)))


def header(language: str) -> bytes:
    fields = [
        f"Language: {language}",
        "Content-Type: text/plain; charset=utf-8",
        f"Plural-Forms: {LANGUAGES[language]}",
    ]
    lines = ['msgid ""', 'msgstr ""', *(f'"{field}\\n"' for field in fields), "", ""]
    return "\n".join(lines).encode()


def write(folder: Path, language: str, catalogue: Catalog) -> None:
    with (folder / "locale" / f"{language}.po").open("wb") as file:
        file.write(header(language))
        pofile.write_po(file, catalogue, width=100, omit_header=True, ignore_obsolete=True)


if __name__ == "__main__":
    for folder in [Path(name).resolve() for name in sys.argv[1:]] or folders():
        for language in LANGUAGES:
            catalogue = read(folder, language)
            catalogue.update(texts_in(folder), no_fuzzy_matching=True)
            write(folder, language, catalogue)
