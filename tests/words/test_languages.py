import importlib
import json
import unicodedata

import pytest
import regex

from spacy_keygames import extract, extract_many
from spacy_keygames.engine.methods import methods
from spacy_keygames.scoring.metrics import normaliser_for
from spacy_keygames.words.cutting import cutter_for
from spacy_keygames.words.languages import SPACY_LANGUAGES, rules_for
from spacy_keygames.words.pieces import piece_pattern
from spacy_keygames.words.scanner import default_scanner
from spacy_keygames.words.surfaces import SurfaceReader

pytestmark = pytest.mark.filterwarnings("ignore:The tokenizer for the language")
LANGUAGES = sorted(SPACY_LANGUAGES)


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


def test_no_other_languages_files_are_read(python):
    script = """
import sys
opened = []
sys.addaudithook(lambda event, arguments: event == "open" and opened.append(str(arguments[0])))
from spacy_keygames.engine.methods import methods
from spacy_keygames import extract
for method in methods():
    extract("El aceite de oliva sube. El aceite de oliva baja.", method, "es", boost=["oliva"])
print(*(path for path in opened if path.endswith((".bin", ".gz", "wordfreq"))), sep="\\n")
"""
    names = {
        "/".join(path.replace("\\", "/").split("/")[-2:])
        for path in python("-c", script).stdout.split("\n")
    }
    assert {name for name in names if not name.endswith(".gz") or "_en" in name} == {
        *("", "data/function_words.bin", "es/lexicon.bin", "es/tagger.bin"),
        *("xx/boundaries.bin", "xx/ranker.bin"),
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


def key_of(text, lang):
    words = default_scanner(lang).scan([text])
    return words.keys_of(words.bounds[:1], words.bounds[1:] - 2)[0]


@pytest.mark.parametrize(
    ("lang", "forms", "key"),
    [
        ("pt", ["política do governo", "Políticas do Governo"], "política do governo"),
        ("it", ["legge elettorale", "leggi elettorali"], "legge elettorale"),
        ("es", ["bebida azucarada", "bebidas azucaradas"], "bebida azucarada"),
        ("de", ["Lastenrad", "Lastenräder"], "lastenrad"),
        ("de", ["Daten"], "daten"),
        ("de", ["Datum"], "datum"),
        ("pl", ["płaca minimalna", "płacy minimalnej", "płacę minimalną"], "płaca minimalny"),
        ("hi", ["किताब", "किताबें", "किताबों"], "किताब"),
        ("tr", ["İklim", "iklim", "İKLİM"], "iklim"),
        ("el", ["νόμος", "νόμου"], "νόμος"),
        ("ar", ["الحكومة", "للحكومة", "والحكومة", "الحُكُومَة"], "حكومة"),
        ("ru", ["США"], "сша"),
    ],
)
def test_the_forms_of_a_noun_share_a_nouns_key(lang, forms, key):
    assert {key_of(form, lang) for form in forms} == {key}


@pytest.mark.parametrize(
    ("lang", "word"),
    [("de", "Straße"), ("el", "της"), ("tr", "İstanbul"), ("sr", "влада"), ("zh", "環境")],
)
def test_a_common_word_is_known_however_wordfreq_spells_it(lang, word):
    assert default_scanner(lang).scan([word]).facts["zipf"][0] > 4


@pytest.mark.parametrize(
    ("lang", "text", "wanted", "unwanted"),
    [
        (
            "zh",
            "環境保護計劃需要投資。政府推動綠色能源，也推動環境保護計劃。",
            "環境保護計劃",
            "護計",
        ),
        (
            "zh",
            "中国科学院计算技术研究所发布了芯片。中国科学院表示，芯片很快。",
            "中国科学院",
            "科学院计算",
        ),
        (
            "de",
            "Oft geben Ärzte Patienten Antibiotika, obwohl Antibiotika nicht helfen.",
            "Antibiotika",
            "Patienten Antibiotika",
        ),
        (
            "ja",
            "東京都は太陽光発電を進めている。太陽光発電の費用は下がった。",
            "太陽光発電",
            "太陽光発電を",
        ),
        (
            "vi",
            "Năng lượng mặt trời rất rẻ. Hà Nội dùng năng lượng mặt trời để giảm ô nhiễm.",
            "Năng lượng mặt trời",
            "lượng mặt",
        ),
    ],
)
def test_terms_are_whole(lang, text, wanted, unwanted):
    found = [phrase.text for phrase in extract(text, lang=lang, top_n=None)]
    assert wanted in found and unwanted not in found


@pytest.mark.parametrize("method", ["keyphrases", "keygames", "tfidf"])
@pytest.mark.parametrize(
    ("lang", "text", "foreign"),
    [
        ("zh", "港珠澳大桥 is 很长。Our team 参观了港珠澳大桥。", {"is", "our"}),
        ("de", "Die Brücke ist lang. Our bridge is longer than theirs.", {"is", "our", "than"}),
        (
            "en",
            "The bridge is long. Die Brücke ist nicht sehr lang und auch nicht breit.",
            {"ist", "nicht", "und"},
        ),
    ],
)
def test_another_languages_function_words_are_not_listed(lang, text, foreign, method):
    found = extract(text, method, lang, top_n=None)
    assert found and foreign.isdisjoint(
        regex.findall("[a-z]+", " ".join(p.text for p in found).lower())
    )


def test_a_word_that_is_a_function_word_elsewhere_is_still_listed():
    assert {"ham", "pot"} <= {p.key for p in extract("Put the ham in the pot.", "tfidf", "en")}


def test_korean_offsets_hold_after_blank_lines_and_particles_are_cut():
    text = "서울시는 대중교통 요금을 인상했다.\n\n\n시민들은  대중교통 요금이 비싸다고 말한다."
    (fare,) = (phrase for phrase in extract(text) if phrase.key == "대중교통 요금")
    assert [text[start:end] for start, end in fare.offsets] == ["대중교통 요금"] * 2


def test_the_scorer_keeps_combining_marks_and_stems_norwegian():
    assert normaliser_for("hi")("दिल") != normaliser_for("hi")("दाल")
    assert normaliser_for("nb")("bilene") == normaliser_for("nb")("biler")


@pytest.fixture(scope="module")
def written(root):
    lines = (root / "labels" / "languages.jsonl").read_text(encoding="utf-8").splitlines()
    return {row["lang"]: regex.sub("[«»]", "", row["text"]) for row in map(json.loads, lines)}


def test_the_shortcuts_change_nothing_in_any_language(written):
    for lang, text in written.items():
        pieces = cutter_for(lang)(text)
        assert pieces == piece_pattern(lang, look_ahead=False).findall(text), lang
        reader = SurfaceReader(lang, frozenset())
        *columns, _ = reader(pieces)
        assert list(zip(*columns, strict=True)) == list(map(reader.read, pieces)), lang


def test_every_usual_letter_is_as_unicode_normalises_it():
    every_character = "".join(map(chr, range(0xD800)))
    for letters in {rules_for(lang).letters for lang in LANGUAGES}:
        own = regex.findall(f"[{letters}]", every_character)
        assert own == [unicodedata.normalize("NFKC", letter) for letter in own]
        assert regex.fullmatch(r"[\p{L}\p{M}]+", "".join(own))


@pytest.mark.parametrize(
    ("lang", "text", "key"),
    [
        ("ja", "ﾃﾞｰﾀﾍﾞｰｽは重要だ。", "データベース"),
        ("ja", unicodedata.normalize("NFD", "データベースは重要だ。"), "データベース"),
        ("ko", unicodedata.normalize("NFD", "정부는 기후 변화를 막는다."), "정부"),
        ("cmn", "政府投资绿色能源。绿色能源很重要。", "绿色能源"),
    ],
)
def test_words_are_found_in_other_encodings_of_their_characters(lang, text, key):
    assert key in [phrase.key for phrase in extract(text, lang=lang)]


@pytest.mark.filterwarnings("ignore:The tokenizer for the language")
def test_a_thai_phrase_is_shown_as_it_was_typed():
    assert "น้ำมันดิบ" in [phrase.text for phrase in extract("น้ำมันดิบ, น้ำมันดิบ", "tfidf", "th")]


def test_a_run_is_cut_alike_wherever_it_stands():
    def pieces(*texts):
        words = default_scanner("zh").scan(texts)
        return words.texts[words.form[words.bounds[-2] : -2]].tolist()

    run = "政府投资绿色能源"
    alone = pieces(run)
    assert alone == ["政府", "投资", "绿色", "能源"]
    assert pieces("", "区块链很有用。", run) == alone
    assert pieces(f"{run}，" * 12_000) == [*alone, ","] * 12_000
    assert "".join(pieces(run * 12_000)) == run * 12_000


@pytest.mark.parametrize("gap", ["", "\u200b"])
def test_thai_is_cut_into_words_with_no_tokenizer(gap):
    listed = ["รัฐบาล", "สนับสนุน", "พลังงาน", "น้ำ", "ของ", "ประเทศ"]
    words = default_scanner("th").scan([gap.join(listed)])
    assert words.texts[words.form[:-2]].tolist() == listed


def test_no_cut_parts_the_syllable_of_an_unlisted_thai_word():
    words = default_scanner("th").scan(["เฮ็งฟึ้ดโฌ๋ะไฆ้"])
    for piece in words.texts[words.form[:-2]]:
        assert regex.fullmatch(r"[^\p{M}ะ](.*[^เโไ])?", piece)


def test_a_space_ends_a_thai_phrase():
    found = extract("ราคาน้ำมัน พลังงานทดแทน ราคาน้ำมัน พลังงานทดแทน", lang="th", top_n=None)
    assert {"ราคาน้ำมัน", "พลังงานทดแทน"} <= {phrase.text for phrase in found}
    assert not any(" " in phrase.text for phrase in found)


def test_thai_is_cut_alike_however_it_is_normalised():
    text = "ราคาน้ำมันเชื้อเพลิงสูงขึ้น รัฐบาลกำหนดราคาน้ำมัน"
    parted = unicodedata.normalize("NFKC", text)
    assert parted != text
    assert [p.key for p in extract(parted, lang="th")] == [p.key for p in extract(text, lang="th")]


def test_a_thai_text_is_not_read_with_the_one_before_it():
    text = " เศรษฐกิจดิจิทัลของประเทศไทย"
    assert list(extract_many(["โรงเรียน", text], lang="th"))[1] == extract(text, lang="th")


@pytest.mark.parametrize(
    "address",
    [
        "www.example.com",
        "https://example.com/a?b=c",
        "https://example.com/wiki/地址，",
        "jo.doe@example.com",
        "example.com/help",
        " /usr/local/bin",
    ],
)
def test_an_address_takes_no_chinese_text_with_it(address):
    found = extract(f"人工智能请看{address}了解区块链技术的进展。", top_n=None, noise_floor=0)
    listed = " ".join(phrase.text for phrase in found)
    assert "人工智能" in listed
    assert "区块链" in listed
    assert not regex.search("[a-z]|地址", listed)
