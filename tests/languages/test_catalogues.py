import sys

import pytest

from eventcore.language import Catalogue, _translations
from eventcore.wording import speaking
from scripts.update_catalogues import LANGUAGES, ROOT, folders, header, read, texts_in
from tests.languages.english import forms, placeholders, words


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("folder", folders(), ids=lambda folder: str(folder.relative_to(ROOT)))
def test_every_text_is_translated_and_no_translation_is_left_over(folder, language):
    catalogue = {each.id: each for each in read(folder, language) if each.id}
    texts = {each.id for each in texts_in(folder) if each.id}
    assert {*catalogue} == texts, "run scripts/update_catalogues.py"
    for text, message in catalogue.items():
        assert all(forms(message.string)), text
        assert not message.fuzzy, text
        english, translated = " ".join(forms(text)), " ".join(forms(message.string))
        assert placeholders(translated) == placeholders(english), text
        assert translated != english or len(words(english)) < 3, text


def test_a_compiled_catalogue_is_kept_until_it_or_its_source_changes(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    monkeypatch.setattr(sys, "pycache_prefix", None)
    (tmp_path / "locale").mkdir()

    def in_a_new_process():
        _translations.cache_clear()
        with speaking("es"):
            return Catalogue(str(tmp_path / "game.py"))("die")

    for word in ("dedo", "dado"):
        entry = f'msgid "die"\nmsgstr "{word}"\n'
        (tmp_path / "locale" / "es.po").write_bytes(header("es") + entry.encode())
        assert in_a_new_process() == word
    (kept,) = (tmp_path / "locale" / "__pycache__").iterdir()
    kept.write_bytes(kept.read_bytes()[:-20])  # As a power cut may leave it.
    assert in_a_new_process() == "dado"
    monkeypatch.delattr("polib.pofile")
    assert in_a_new_process() == "dado"
