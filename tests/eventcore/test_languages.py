from string import Formatter

import pytest

from scripts.update_catalogues import LANGUAGES, ROOT, folders, read, texts_in


def placeholders(text):
    return {name for _text, name, _format, _conversion in Formatter().parse(text) if name}


def forms(text):
    return [text] if isinstance(text, str) else [*text]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("folder", folders(), ids=lambda folder: str(folder.relative_to(ROOT)))
def test_every_text_is_translated_and_no_translation_is_left_over(folder, language):
    catalogue = {each.id: each for each in read(folder, language) if each.id}
    assert {*catalogue} == {each.id for each in texts_in(folder) if each.id}
    for text, message in catalogue.items():
        assert all(forms(message.string)), text
        assert not message.fuzzy, text
        known = placeholders(" ".join(forms(text)))
        assert placeholders(" ".join(forms(message.string))) == known, text
