"""With no `lang`, each text is read in its own language."""

import json
import re
import subprocess
import sys
import unicodedata
from itertools import count, cycle, islice

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_keygames import corpus_keyphrases, extract, extract_many, train
from spacy_keygames.words.detection import detect_language

pytestmark = pytest.mark.filterwarnings("ignore:The tokenizer for the language")
GERMAN = "Die Stadt fördert erneuerbare Energien, denn sie weiß, dass erneuerbare Energien die Kosten senken."
FRENCH = "Ils ont appelé à une réforme des retraites, car la réforme des retraites est urgente."
SWAHILI = "Serikali ya Tanzania imetangaza mpango mpya wa nishati ya jua kwa wakulima wa vijijini."


@pytest.fixture(scope="module")
def written(root):
    lines = (root / "labels" / "languages.jsonl").read_text(encoding="utf-8").splitlines()
    return [row | {"text": re.sub("[«»]", "", row["text"])} for row in map(json.loads, lines)]


def test_paragraphs_are_told_apart(written, labelled):
    right = [detect_language(row["text"]) == row["lang"] for row in written]
    assert sum(right) >= 0.99 * len(right)
    assert {detect_language(row["text"]) for row in labelled} == {"en"}


@pytest.mark.parametrize(
    "text",
    [
        "",
        "?!",
        "🙂🙂🙂",
        "12 345",
        "pasta al dente",
        "Los Angeles taco trucks",
        "Café menu",
        "x = f(y)",
        "Zürich airport",
        "El Niño",
        "Gabriel García Márquez",
        "crème brûlée recipe",
        "Kubernetes ingress nginx",
        "Escherichia coli",
        "Mehmet Yılmaz",
        "Société Générale",
        "Los Angeles de facto segregation",
    ],
)
def test_a_short_or_unclear_text_stays_english(text):
    assert detect_language(text) == "en"


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("günstige Wohnung mieten", "de"),
        ("Bahn streicht viele Verbindungen", "de"),
        ("réforme des retraites", "fr"),
        ("cambio climático", "es"),
        ("goedkope vluchten boeken", "nl"),
        ("tanie bilety lotnicze", "pl"),
    ],
)
def test_a_few_words_that_are_not_english_are_enough(text, lang):
    assert detect_language(text) == detect_language(unicodedata.normalize("NFD", text)) == lang


def test_an_opening_in_another_language_does_not_decide(text):
    assert detect_language(f"{text}\n\n" + f"{GERMAN} " * 40) == "de"
    assert detect_language(f"{GERMAN}\n\n" + f"{text} " * 10) == "en"


@pytest.mark.parametrize(
    "dressed",
    [
        lambda text: f"{text}\n\n```python\n" + "# load the data from the file\n" * 9 + "```\n",
        lambda text: text.encode("ascii", "xmlcharrefreplace").decode(),
        lambda text: "<style>" + "p { color: white }\n" * 50 + f"</style>{' ' * 300}<p>{text}</p>",
        lambda text: unicodedata.normalize("NFD", text),
    ],
    ids=["code", "entities", "html", "decomposed"],
)
def test_markup_and_decomposed_accents_do_not_decide(written, dressed):
    for row in {row["lang"]: row for row in written}.values():
        assert detect_language(dressed(row["text"])) == detect_language(row["text"])


@pytest.mark.parametrize("unnamed", [None, "", "und", "AUTO"])
def test_other_ways_to_name_no_language(unnamed):
    assert extract(GERMAN, lang=unnamed) == extract(GERMAN)


def test_a_mixed_collection_keeps_its_order_and_each_texts_own_list(written, texts):
    rows = [(row["text"], row["lang"]) for row in written if row["lang"] in ("de", "ru", "zh")]
    mixed = [
        pair for pairs in zip(rows[::4], cycle(texts)) for pair in (pairs[0], (pairs[1], "en"))
    ]
    lists = list(extract_many(text for text, _ in mixed))
    assert lists == [extract(text, lang=lang) for text, lang in mixed]


def test_an_endless_mixed_stream_is_read_lazily():
    numbers = count()
    endless = (text for text, _ in zip(cycle([GERMAN, FRENCH]), numbers))
    assert len(list(islice(extract_many(endless), 3))) == 3
    assert next(numbers) < 2000


def test_a_named_language_or_a_pipeline_rules():
    as_english = extract(GERMAN, lang="en")
    assert as_english != extract(GERMAN) == extract(GERMAN, lang="de")
    assert extract(GERMAN, model=spacy.blank("en")) == as_english
    with pytest.raises(ValueError, match="pipeline's language is 'en'"):
        extract(GERMAN, lang="de", model=spacy.blank("en"))


@pytest.mark.parametrize("code", ["deu", "ger", "DE", "de-AT", "de_DE"])
def test_a_language_may_be_written_in_several_ways(code):
    assert extract(GERMAN, lang=code) == extract(GERMAN, lang="de")


def test_a_language_that_spacy_lacks_gets_the_fallback_and_a_wrong_code_an_error():
    assert detect_language(SWAHILI) == "sw"
    assert extract(SWAHILI) == extract(SWAHILI, lang="sw") == extract(SWAHILI, lang="xx") != []
    with pytest.raises(ValueError, match="accepts 'auto' or a language's code"):
        extract(GERMAN, lang="German language")


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text(st.characters(max_codepoint=0x3100), max_size=80))
def test_detection_never_raises(text):
    assert all(text[start:end] for phrase in extract(text) for start, end in phrase.offsets)


def test_a_collection_and_training_detect_the_language(written):
    assert corpus_keyphrases([GERMAN, GERMAN]).top(1)[0].key == "erneuerbar energie"
    assert train([row for row in written if row["lang"] == "pl"][:15]).lang == "pl"


def test_a_missing_tokenizer_gives_one_warning_with_its_command(python):
    script = """
import sys
sys.modules["sudachipy"] = None
from spacy_keygames import extract
for top_n in (1, 2):
    print(extract("東京都は太陽光発電を進めている。太陽光発電の費用は下がった。", top_n=top_n)[0].text)
"""
    done = python("-X", "utf8", "-W", "always::UserWarning", "-c", script)
    assert done.stdout.split() == ["太陽光発電"] * 2
    assert done.stderr.count("pip install 'spacy[ja]'") == 1


def test_the_command_reports_each_language_and_takes_it_from_a_field(keygames, jsonl):
    stated = [(GERMAN, ""), (FRENCH, None), ("Wärmepumpe", "de-DE"), (GERMAN, "Klingon?")]
    jsonl("in.jsonl", [{"text": text, "Code": code} for text, code in stated])
    done = keygames("extract", "in.jsonl", "--lang-field", "code", "--format", "jsonl", status=1)
    assert [json.loads(line)["lang"] for line in done.stdout.splitlines()] == ["de", "fr", "de"]
    assert "Klingon?" in done.stderr


@pytest.mark.parametrize("named", [["--lang", "deu"], []])
def test_a_table_has_one_code_for_its_language_which_then_rules(keygames, jsonl, tmp_path, named):
    jsonl("in.jsonl", [{"text": GERMAN}] * 2)
    keygames("fit", "in.jsonl", "--output", "own.df", *named)
    table = str(tmp_path / "own.df")
    assert extract(GERMAN, "tfidf", "ger", frequencies=table)
    assert extract("Kosten", "tfidf", frequencies=table) == extract(
        "Kosten", "tfidf", "de", frequencies=table
    )


def test_french_needs_no_import_of_spacys_french_and_yet_sees_its_stop_words():
    program = f"""
import sys
from spacy_keygames import extract
assert "réforme" in extract({FRENCH!r})[0].text and "spacy.lang.fr" not in sys.modules
from spacy.lang.fr.stop_words import STOP_WORDS
STOP_WORDS.add("réforme")
assert not any("réforme" in phrase.text for phrase in extract({FRENCH!r}))
"""
    subprocess.run([sys.executable, "-c", program], check=True)
