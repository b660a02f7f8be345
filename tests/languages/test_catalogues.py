import pytest

from eventcore.translation import Catalogue, in_every_language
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


def test_a_plug_in_needs_only_its_po_file_and_nothing_is_written_beside_it(tmp_path):
    (source := tmp_path / "locale" / "es.po").parent.mkdir()
    source.write_bytes(header("es") + b'msgid "die"\nmsgstr "dado"\n')
    die = Catalogue(str(tmp_path / "game.py")).later("die")
    assert in_every_language(die) == {"en": "die", "es": "dado"}
    assert [*source.parent.iterdir()] == [source]
