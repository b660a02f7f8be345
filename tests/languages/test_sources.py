"""No text for people is written past the catalogues."""

import ast
import re
from functools import cache

import pytest
from jinja2 import Environment
from rich.errors import StyleSyntaxError
from rich.style import Style

from eventcore import load_game
from scripts.update_catalogues import PACKAGES, ROOT, texts_of_call
from tests.languages.english import english_in, placeholders

NOT_FOR_PEOPLE = {
    "for whoever writes a game": [
        "eventcore/testing/",
        "eventcore/present/cards.py:__post_init__",
        "eventcore/rules/dice.py",
        "eventcore/rules/values.py:of_teams",
        "replays/debug/literals.py",
        "replays/debug/regression.py:_AFTER_A_NOTE",
        "replays/debug/regression.py:_AFTER_A_DIVERGENCE",
        "replays/debug/regression.py:_Test",
        "replays/files/schema.py",
    ],
    "stored or put in JSON, and so the same in every language": [
        ":broken_invariants",
        "cli/commands/bugs/verify.py:kind",
        "eventcore/log/history.py:unnamed",
        "eventcore/log/renamed.py:NONE",
        "eventcore/rules/values.py:left_out",
        "eventcore/games/gardens/rules/rules.py:_miscounted",
        "analytics/results/readers/apps/bgstats.py:given",
        "analytics/results/readers/pgn/__init__.py:detail",
        "analytics/results/readers/pgn/__init__.py:_VARIANTS",
        "analytics/results/readers/trf/players.py:_players",
        "analytics/results/readers/trf/__init__.py:detail",
        "analytics/results/readers/sheets/games.py:_left_out",
        "analytics/store/loading.py:marking_copies",
    ],
    "typed, or read from a file": [
        "eventcore/rules/settings/reading.py:_advice_on",
        "analytics/tournament/folder/older.py",
        "eventcore/log/forfeits.py:_STORED",
        "analytics/results/readers/sheets/shapes/headings.py",
        "analytics/results/readers/results.py:_WORDS",
        "analytics/results/readers/sheets/dates.py:_MONTHS",
        "analytics/results/readers/sheets/shapes/player_rows.py:_GUESTS",
        "analytics/results/readers/sheets/values.py:_YES",
        "analytics/results/readers/sheets/values.py:_NO",
        "cli/terminal/playing/commands.py:_ALSO",
        "cli/terminal/welcome.py:steps",
        "eventcore/games/ed_and_wolf/present/move_words.py",
    ],
    "never shown, or only in a traceback": [
        "analytics/run/processes.py:_portable",
        "eventcore/bots/watchdog.py",
        "eventcore/play/forced.py:_Hidden",
    ],
    "help, which is translated as it is shown": [
        "cli/main.py:TITLES",
    ],
}
"""Folders, files, and names within them, by the reason why their English may stay."""

UNSHOWN_CALLS = re.compile(
    r"(log|re|typer)\.\w+|Option|Argument|TypeVar|cast|BrokenInvariant"
    r"|(Type|Assertion|Attribute|NotImplemented)Error"
)
CODE = re.compile(
    r"\b(SELECT|FROM|SET|CREATE|COPY|ATTACH|DETACH|RESET|FORMAT|AS|IS|INTEGER)\b"
    r"|^\s*eventcore |&&|<\w|^\w+\(|^\w+ --|^\w+ = |^default-src "
)
"""SQL, a command, markup, a call, TOML or a page's policy."""


def sources(pattern):
    return sorted(path for package in PACKAGES for path in (ROOT / package).rglob(pattern))


@cache
def trees():
    return {
        path.relative_to(ROOT).as_posix(): ast.parse(path.read_text(encoding="utf-8"))
        for path in sources("*.py")
    }


def every_node():
    return (node for tree in trees().values() for node in ast.walk(tree))


def name_of(function):
    if isinstance(function, ast.Attribute):
        return f"{name_of(function.value)}.{function.attr}"
    return getattr(function, "id", "")


def shown_parts(node):
    """The children of a node, less those that nobody is shown as they stand."""
    match node:
        case ast.Expr(value=ast.Constant()) | ast.Assert() | ast.Compare() | ast.MatchValue():
            return []
        case ast.Assign(targets=[ast.Name(id="__all__")]):
            return []
        case ast.Call(func=ast.Attribute(value=ast.Constant(), attr="split")):
            return []
        case ast.Call() if UNSHOWN_CALLS.fullmatch(name_of(node.func)):
            return []
        case ast.Call():
            return [node.func, *node.args[len(texts_of_call(node)) :], *node.keywords]
        case ast.JoinedStr():
            return [part.value for part in node.values if isinstance(part, ast.FormattedValue)]
        case ast.Subscript():
            return [node.value]
    annotations = [getattr(node, name, None) for name in ("annotation", "returns")]
    return [child for child in ast.iter_child_nodes(node) if child not in annotations]


def literals(node, names=()):
    """Each text with its line, and the names of what holds it."""
    match node:
        case ast.Constant(value=str(text)):
            yield text, node.lineno, names
        case ast.JoinedStr(values=parts):
            text = "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in parts)
            yield text, node.lineno, names
        case (
            ast.FunctionDef(name=name)
            | ast.ClassDef(name=name)
            | ast.AnnAssign(target=ast.Name(id=name))
            | ast.Assign(targets=[ast.Name(id=name)])
            | ast.AugAssign(target=ast.Name(id=name))
        ):
            names = (*names, name)
    for child in shown_parts(node):
        yield from literals(child, names)


@cache
def codes():
    """The values of a `Literal`, such as "illegal move", and the keys of translated tables."""
    found = []
    for node in every_node():
        match node:
            case ast.Subscript(value=ast.Name(id="Literal")):
                found += ast.walk(node.slice)
            case ast.Dict() if all(map(texts_of_call, node.values)):
                found += node.keys
    return {each.value for each in found if isinstance(each, ast.Constant)}


@cache
def words_of_moves():
    games = map(load_game, ["gardens", "ed-and-wolf"])
    return {word for game in games for move in game.all_moves() for word in str(move).split()}


def is_a_move(path, text):
    return path.startswith("eventcore/games/") and {*text.split()} <= {*words_of_moves(), "{}"}


def is_style(text):
    try:
        return bool(Style.parse(text.replace("{}", "red")))
    except StyleSyntaxError:
        return False


def is_prose(text):
    """A word alone is taken for a key, unless it has a capital, as a heading does."""
    if not (" " in text or text.istitle()) or not english_in(text):
        return False
    return not (CODE.search(text) or text in codes() or is_style(text))


def is_excused(path, names):
    places = (each.partition(":") for group in NOT_FOR_PEOPLE.values() for each in group)
    return any(path.startswith(start) and name in ("", *names) for start, _colon, name in places)


def untranslated(path, tree):
    return [
        f"{path}:{line}: {'.'.join(names)}: {text!r}"
        for text, line, names in literals(tree)
        if is_prose(text) and not (is_a_move(path, text) or is_excused(path, names))
    ]


def test_no_python_text_goes_past_the_catalogues():
    found = [each for path, tree in trees().items() for each in untranslated(path, tree)]
    assert not found, "\n".join(["Translate these, or list them in NOT_FOR_PEOPLE:", *found])


@pytest.mark.parametrize(
    "source",
    [
        'say("There is no such game.")',
        'raise BadInput(f"{path} is empty")',
        'say_table(["Games"], rows)',
        'say(_("Wrote {what}", what="the page"))',
        'say(_(f"Wrote {page}"))',
    ],
)
def test_an_untranslated_text_would_be_found(source):
    assert untranslated("cli/new.py", ast.parse(source))


def test_every_text_is_given_its_values():
    for path, tree in trees().items():
        for call in filter(texts_of_call, ast.walk(tree)):
            texts = [text.value for text in texts_of_call(call)]
            given = {each.arg for each in call.keywords} | ({"n"} if len(texts) > 1 else set())
            if None not in given:
                assert placeholders(" ".join(texts)) <= given, f"{path}:{call.lineno}"


def test_no_text_is_translated_before_the_language_is_known():
    for path, tree in trees().items():
        waiting = [tree]
        while waiting:
            node = waiting.pop()
            if texts_of_call(node):
                assert getattr(node.func, "attr", "") == "later", f"{path}:{node.lineno}"
            if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
                waiting += ast.iter_child_nodes(node)


def test_no_template_has_words_of_its_own():
    for path in sources("*.html"):
        tokens = Environment().lex(path.read_text(encoding="utf-8"))
        html = "".join(text if kind == "data" else " " for _line, kind, text in tokens)
        labels = re.findall(r'(?:title|label|placeholder|alt)="([^"]*)"', html)
        text = re.sub(r"<(script|style|code)\b.*?</\1>|<[^>]*>", " ", html, flags=re.DOTALL)
        assert not english_in(" ".join([text, *labels])), path
