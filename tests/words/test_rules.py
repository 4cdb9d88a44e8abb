import pytest
import spacy.util

from spacy_keygames.util.storage import SHIPPED
from spacy_keygames.words.cutting import cutter_for
from spacy_keygames.words.languages import read_rules, rules_for

LANGUAGES = sorted(path.parent.name for path in SHIPPED.glob("*/rules.toml"))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_rules_file_loads_and_is_for_one_of_spacys_languages(lang):
    assert read_rules(SHIPPED / lang / "rules.toml").items() <= vars(rules_for(lang)).items()
    assert spacy.util.get_lang_class(lang).lang == lang


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_listed_abbreviation_keeps_its_full_stop(lang):
    rules = rules_for(lang)
    for word in (*rules.abbreviations, *rules.place_abbreviations):
        assert cutter_for(lang)(f"x {word}. Orlund") == ["x", f" {word}.", " Orlund"]


def test_a_language_with_no_file_gets_the_defaults():
    assert rules_for("zz") == rules_for("xx")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('artciles = "the"', "unknown field, 'artciles'"),
        ('articles = ["the"]', "'articles' .* must be a str"),
        ('adjectives_follow = "no"', "'adjectives_follow' .* must be a bool"),
    ],
)
def test_a_wrong_field_is_an_error(tmp_path, line, message):
    (tmp_path / "rules.toml").write_text(line)
    with pytest.raises(ValueError, match=message):
        read_rules(tmp_path / "rules.toml")
