import importlib
import pkgutil

import pytest
import spacy.lang

from spacy_keygames import extract
from spacy_keygames.engine.methods import methods

# Their tokenizers are extras of spaCy's.
NEED_EXTRAS = {"ja", "ko", "th", "vi"}
LANGUAGES = [
    module.name
    for module in pkgutil.iter_modules(spacy.lang.__path__)
    if module.ispkg and module.name not in NEED_EXTRAS
]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_method_runs_in_every_language(lang):
    try:
        sentences = importlib.import_module(f"spacy.lang.{lang}.examples").sentences
    except ImportError:
        sentences = ["Zorba flange, Zorba flange."]
    text = "\n\n".join(sentences * 3)
    assert extract(text, lang=lang)
    for method in methods():
        assert all(
            text[start:end].strip()
            for phrase in extract(text, method, lang)
            for start, end in phrase.offsets
        )


def test_no_english_table_is_read_for_another_language(python):
    script = """
import sys
opened = []
sys.addaudithook(lambda event, arguments: event == "open" and opened.append(str(arguments[0])))
from spacy_keygames.engine.methods import methods
from spacy_keygames import extract
for method in methods():
    extract("El aceite de oliva sube. El aceite de oliva baja.", method, "es", boost=["oliva"])
print(*(path for path in opened if path.endswith((".bin", ".gz"))), sep="\\n")
"""
    names = {
        "/".join(path.replace("\\", "/").split("/")[-2:])
        for path in python("-c", script).stdout.split("\n")
    }
    assert {name for name in names if name.endswith(".bin") or "en_" in name or "_en" in name} == {
        "xx/ranker.bin"
    }


@pytest.mark.parametrize(
    ("lang", "text", "phrase", "count"),
    [
        (
            "fr",
            "L'énergie solaire progresse. On parle d’énergie solaire et des énergies solaires.",
            "énergie solaire",
            3,
        ),
        ("fr", "L'huile d'olive est chère. Il vend de l'huile d'olive.", "huile d'olive", 2),
        (
            "it",
            "L'energia solare cresce. Il costo dell'energia solare scende.",
            "energia solare",
            2,
        ),
        ("es", "Una red neuronal aprende. Las redes neuronales fallan.", "red neuronal", 2),
        ("zh", "他们研究区块链。区块链很有用，银行也用区块链。", "区块链", 3),
    ],
)
@pytest.mark.parametrize("method", ["keyphrases", "keygames", "sgrank"])
def test_elision_inflection_and_unspaced_scripts(lang, text, phrase, count, method):
    assert (phrase, count) in [
        (found.text, len(found.offsets)) for found in extract(text, method, lang)
    ]
