"""tests/eventcore/test_languages.py checks that every marked text has its translation."""

import re
from contextvars import copy_context

import jinja2
import pytest

from analytics.report import labels
from analytics.report.charts import Scale, mark
from analytics.report.page import TEMPLATES
from eventcore.translation import language


@pytest.mark.parametrize("path", sorted(TEMPLATES.glob("*.html")), ids=lambda path: path.name)
def test_a_template_has_no_text_that_is_not_marked_for_translation(path):
    tokens = jinja2.Environment().lex(path.read_text(encoding="utf-8"))
    markup = "".join(text for _line, kind, text in tokens if kind == "data")
    assert not re.findall(r'(?:aria-label|title|alt)="\w', markup)
    text = re.sub(r"<style>.*?</style>|<[^>]*>", "", markup, flags=re.DOTALL)
    assert not re.findall(r"[^\W\d]{2,}", text)


@pytest.mark.parametrize(
    ("game", "text", "spanish"),
    [
        ("gardens", "Took the sapling", "Con plantón"),
        ("ed-and-wolf", "Drawn", "Robadas"),
        ("ed-and-wolf", "keys", "llaves"),
        ("Chess", "Declared: no-show", "Declarado: incomparecencia"),
        ("Chess", "A {plug-in's} own", "A {plug-in's} own"),
        ("Chess", "", ""),
    ],
)
def test_subjects_are_translated(game, text, spanish):
    context = copy_context()
    context.run(language.set, "es")
    assert context.run(labels.asked, game, text) == spanish


@pytest.mark.parametrize(
    ("text", "shared"),
    [
        ("can't open '/home/ana/my bots/a.py'", "can't open 'a.py'"),
        (r"C:\Users\Ana\a.exe exited", "a.exe exited"),
        ("1/2-1/2 and/or a draw", "1/2-1/2 and/or a draw"),
    ],
)
def test_folders_are_taken_out(text, shared):
    assert labels.without_folders(text) == shared


@pytest.mark.parametrize("values", [[], [0], [0.1, 0.3], [-230, 7], [1500, 1500], [None, 1e-4]])
def test_a_scale_holds_its_values(values):
    scale = Scale.around(values)
    assert 2 <= len(scale.ticks) <= 7
    assert all(0 <= scale.at(value) <= 100 for value in values if value is not None)


def test_every_set_up_has_its_own_letters():
    assert [mark(n) for n in (0, 25, 26, 702)] == ["A", "Z", "AA", "AAA"]
