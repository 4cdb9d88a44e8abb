import re
import textwrap
import unicodedata

import pytest
import spacy
import wordfreq
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_keygames import extract
from spacy_keygames.words.cutting import cutter_for
from spacy_keygames.words.dictionaries import zipf_values
from spacy_keygames.words.kinds import Kind
from spacy_keygames.words.pieces import piece_pattern
from spacy_keygames.words.scanner import default_scanner
from spacy_keygames.words.tokens import Tokens

PROSE = (
    "The office staff at the café in New York prefer end-to-end encryption. Crohn's disease affects "
    'the patient\'s "quality score", and non-small cell lung cancer is a different field. A fluid '
    "filter (the first fix) protects the heat pump; naïve heat pumps fail in winter. Type 2 diabetes "
    "and vitamin D are on the agenda of the European Commission, which funds groundwater studies."
)


def runs(text, lang="en"):
    """The stretches of content words, which no phrase goes beyond without a stop word."""
    words = default_scanner(lang).scan([text])
    shown = [
        words.texts[row] if kind == Kind.WORD else "|"
        for row, kind in zip(words.form, words.kind, strict=True)
    ]
    return [run.strip() for run in "".join(shown).split("|") if run.strip()]


def keys(text, method="keyphrases"):
    return [phrase.key for phrase in extract(text, method, top_n=None)]


@pytest.mark.parametrize(
    "term",
    "COVID-19|vitamin D|C++|C#|.NET|Node.js|S&P 500|401(k)|end-to-end encryption|non-small cell lung cancer|"
    "Crohn's disease|Crohn’s disease|F#|Vue.js|AT&T|501(c)(3)|hepatitis B|omega-3|TCP/IP|Windows 11|"
    "type 2 diabetes|E. coli|ASP.NET|CD4+|GPT-4|Moore's law".split("|"),
)
@pytest.mark.parametrize("method", ["keyphrases", "sgrank"])
def test_terms_stay_whole(term, method):
    text = f"We asked about {term} at the meeting. Nobody had heard of {term}, so the talk was about {term}."
    best = extract(text, method)[0]
    assert best.text == term
    assert [text[start:end] for start, end in best.offsets] == [term] * 3


@pytest.mark.parametrize(
    "between",
    [
        ". ",
        ", ",
        " - ",
        "—",
        " (",
        "; ",
        "\n\n",
        "\n- ",
        "\n• ",
        "\n2. ",
        " | ",
        "\t",
        "    ",
        "</td><td>",
        "<br>",
        "\n",
        " 😀 ",
    ],
)
def test_no_phrase_crosses_a_boundary(between):
    assert runs(f"Olive oil{between}Garlic bread") == ["Olive oil", "Garlic bread"]


@pytest.mark.parametrize(
    "noise",
    [
        "https://example.com/a_b?c=d", "www.example.org", "example.com/help", "jo.doe+x@example.co.uk", "@handle",
        "+1 (555) 010-0142", "48,213.5", "Orlund et al.", "Fig. 3", "Figure 2", "(Table 4)", '<a href="x y">',
        "&copy;", "**", "](docs/page.md)", "lol", "sooo", "/usr/local/bin", "\x1b[32m", "3f9a0c17e2",
        "<script>var hidden = 1</script>", "\n```python\nimport numpy\n```\n",
    ],
)  # fmt: skip
def test_noise_is_no_word(noise):
    assert runs(f"a pump and {noise} or a boiler") == ["pump", "boiler"]


@pytest.mark.parametrize(
    ("split", "mended"),
    [
        ("treat-\nment", "treatment"),
        ("treat- \r\n  ment", "treatment"),
        ("zorb-\nflange", "zorb-flange"),
        ("zorb-\nflange and the zorbflange", "zorbflange"),
        ("COVID-\n19", "COVID-19"),
    ],
)
def test_a_word_split_at_a_lines_end_is_one_word(split, mended):
    assert runs(f"It is about the {split}.")[0] == mended


@pytest.mark.parametrize(
    "forms",
    [
        ["heat pump", "Heat Pumps", "HEAT PUMPS", "heat-pump"],
        ["case study", "case studies"],
        ["lab mouse", "lab mice"],
        ["web API", "web APIs", "web apis"],
        ["U.S. economy", "US economy"],
    ],
)
def test_forms_of_a_concept_share_a_key(forms):
    assert len({keys(f"We looked at the {form}.", "sgrank")[0] for form in forms}) == 1


def test_different_words_keep_different_keys():
    assert (
        len(keys("An organ. An organization. The news. A university. The universe.", "tfidf")) == 5
    )


def typeset(text, changes, width):
    if "curly" in changes:
        text = re.sub(r'"([^"]*)"', r"“\1”", text.replace("'", "’"))
    if "ligatures" in changes:
        text = text.replace("ffi", "ﬃ").replace("fi", "ﬁ").replace("fl", "ﬂ")
    if "soft hyphens" in changes:
        text = re.sub(r"([a-z]{4})([a-z]{3})", "\\1\xad\\2", text)
    if "decomposed" in changes:
        text = unicodedata.normalize("NFD", text)
    if "no-break spaces" in changes:
        text = re.sub(r"(?<=[nt]) ", "\xa0", text)
    if "wraps" in changes:
        text = textwrap.fill(text, width)
    return text.replace("\n", "\r\n") if "CRLF" in changes else text


@pytest.mark.parametrize("method", ["keyphrases", "keygames", "sgrank"])
@given(
    changes=st.sets(
        st.sampled_from(
            ["curly", "ligatures", "soft hyphens", "decomposed", "no-break spaces", "wraps", "CRLF"]
        )
    ),
    width=st.integers(25, 120),
)
def test_typesetting_changes_no_key(method, changes, width):
    text = typeset(PROSE, changes, width)
    assert keys(text, method) == keys(PROSE, method)
    for phrase in extract(text, method):
        first, last = (
            unicodedata.normalize("NFKC", text[a:b]).lower()
            for a, b in (phrase.offsets[0], phrase.offsets[-1])
        )
        assert first[0] == last[0] == phrase.text.lower()[0]


@pytest.mark.parametrize("recase", [str.upper, str.lower])
def test_text_in_one_case_gives_good_keys(recase, text):
    assert {"heat pump", "gas boiler", "government grant"} <= set(keys(recase(text))[:5])


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_the_patterns_shortcut_changes_no_cut(lang, labelled):
    for row in labelled:
        pieces = cutter_for(lang)(row["text"])
        assert "".join(pieces) == row["text"]
        assert pieces == piece_pattern(lang, look_ahead=False).findall(row["text"])


def test_word_frequencies_are_read_as_wordfreq_reads_them():
    for word in ("the", "boiler", "pump"):
        assert zipf_values("en")[word] == pytest.approx(
            wordfreq.zipf_frequency(word, "en", "small"), abs=0.011
        )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the Nestl&eacute; caf&eacute; of AT&amp;T", ["Nestlé café", "AT&T"]),
        ("a heat&nbsp;pump for O&#39;Neill", ["heat pump", "O'Neill"]),
        (
            "a <b>heat</b> pump and a gas **boiler** and a [wind](a.html) farm",
            ["heat pump", "gas boiler", "wind farm"],
        ),
        ("**Risk factors** Obesity", ["Risk factors", "Obesity"]),
        (
            "the Navier–Stokes equations and the pump–not the boiler",
            ["Navier–Stokes equations", "pump", "boiler"],
        ),
        (
            "> We had to do it again for the database connection\n> pool.",
            ["database connection pool"],
        ),
        (
            "if latency<limit the cache has mode=fast and rate>target",
            ["latency", "limit", "cache", "mode", "fast", "rate", "target"],
        ),
        ("a gas boiler.the battery", ["gas boiler", "battery"]),
        ("a pump (doi:10.1000/xyz123; arXiv:2101.00001v2; Table S1; Section 4.2(a))", ["pump"]),
        (
            "It was all there in the figures from the European\nCentral Bank and then from the International Monetary\nFund.",
            ["figures", "European Central Bank", "International Monetary Fund"],
        ),
        (
            "Battery life is great\nSuction power is weak\nQuiet motor",
            ["Battery life", "great", "Suction power", "weak", "Quiet motor"],
        ),
    ],
)
def test_marks_inside_and_between_phrases(text, expected):
    assert runs(text) == expected


@given(
    st.lists(
        st.sampled_from(
            "the pump cit op. Prof no. refs. 3 [2] a-b . . , ( ) \" ' 's @ / : % $ www Mrs S. x.y".split()
            + "区块 用 データ 。 ！ ， GPU 3".split()
            + "£ ° ≤ ‘ M P B = - & ? l' ि क doi To 10.1234 http A \\".split()
            + [" "] * 12
            + ["\n", "\xad"]
        ),
        max_size=30,
    )
)
@settings(max_examples=1500)
def test_the_shortcut_changes_no_cut_in_odd_text(parts):
    text = "".join(parts)
    for lang in ("en", "fr", "tr", "hi", "zh"):
        assert cutter_for(lang)(text) == piece_pattern(lang, look_ahead=False).findall(text)


def test_words_that_are_symbols_in_spacy_are_read_as_they_are():
    doc = spacy.blank("en")("The meta, the number, a mark and a num show the heat pump.")
    assert Tokens([doc]).texts() == [doc.text]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("above", "below", "is_heading"),
    [
        ("Maintenance of Urban Sewage Systems", "Pumping stations move waste water", True),
        ("Common faults in domestic heat pumps", "Compressor failure is the worst of", True),
        ("SAFETY RULES FOR THE WOOD WORKSHOP", "Dust masks must be worn by all of", True),
        ("3.2 Results of the Second Field Trial", "Grain yields rose on every one of", True),
        ("The mayor said on Monday that the New", "York subway would close for all of", False),
        ("The Treasury and the European Central", "Bank raised the rates for all of", False),
        ("Ministers have replaced their legacy", "IT systems in each and all of", False),
        ("We measured the delay with a standard", "Kalman filter on each and all of", False),
        ("Former United States President Barack", "Obama spoke at the dinner for all of", False),
        ("Evaluating Adaptive Resource Management", "Strategies for Embedded Systems", False),
    ],
)
def test_a_heading_ends_even_where_it_fills_its_line(above, below, is_heading, newline):
    across = f"{above.split()[-1]} {below.split()[0]}"
    found = runs(newline.join([above, below, "them."]))
    assert any(across in run.replace("\xad", "") for run in found) != is_heading


def test_a_wrapped_name_may_end_in_a_function_word():
    text = "Britain changed its course when Theresa\nMay became the leader of the country in\nJuly."
    assert any("Theresa May" in phrase.text for phrase in extract(text))
