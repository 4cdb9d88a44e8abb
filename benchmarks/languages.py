"""Languages other than English: accuracy, verbs in phrases, and detection.

Name parts to run only those: accuracy, stated_keywords, by_language, detection, transfer.
"""

import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import spacy

from rebuild.corpora.labels import WRITTEN_LANGUAGES
from rebuild.ranker import read_parts, read_recipe, train_model
from rebuild.taggers import treebanks
from rebuild.taggers.pieces import SENTENCES_A_TEXT, texts_of
from spacy_keygames import Keyphrase, extract_many
from spacy_keygames.evaluation.runs import Bench
from spacy_keygames.pipeline.loading import new_blank
from spacy_keygames.scoring.metrics import match
from spacy_keygames.util.arrays import bounds_of
from spacy_keygames.words.languages import ENGLISH

from . import peers
from .common import documents, f1, percent, publish, texts
from .transfer import without

# The corpus, how it is shown, its language, the style of its labels, and how many are scored.
TEST_SETS = (
    ("wikinews", "WikiNews, French", "fr", "phrases", 10),
    ("cacic", "CACIC papers, Spanish", "es", "keywords", 10),
    ("papyrus_fr", "Papyrus theses, French", "fr", "keywords", 5),
    ("csl", "CSL abstracts, Chinese", "zh", "keywords", 5),
    ("russian", "News, Russian", "ru", "tags", 5),
    ("tibsid", "TIB-SID records, German", "de", "tags", 5),
    ("abeja", "ABEJA web pages, Japanese", "ja", "phrases", 10),
)
ENGLISH_TEXTS = {
    "one-line queries": ("banking",),
    "titles": ("coffee", "inspec", "travel", "cooking", "robotics", "bbc"),
    "reviews": ("alexa", "restaurants", "laptops"),
    "questions, abstracts and news": ("coffee", "inspec", "kp20k", "papyrus", "duc", "ewt"),
}
TAGGED = [lang for lang in treebanks.LANGUAGES if lang != ENGLISH]
TRANSFER_STEPS = 6000
# A paper's own list of keywords, which runs to the end of a sentence or to the next heading.
STATED_KEYWORDS = re.compile(
    r"(?ims)^\W{0,3}(?:pala[bv]ras?[ -]c[lh]aves?|key ?-?words?|index terms)"
    r".{0,400}?(?:\.\s*$|(?=^\d)|\Z)"
)


def score(corpus: str, lang: str, k: int, lists: Iterable[Sequence[str]]) -> str:
    return percent(match(lists, documents(corpus), lang).micro(k).f1, 1)


def ours(corpus: str, lang: str, k: int, method: str = "keyphrases", **settings: str) -> str:
    lists = extract_many(texts(corpus), method, lang, top_n=k, **settings)
    return score(corpus, lang, k, ([phrase.text for phrase in own] for own in lists))


def yake(corpus: str, lang: str, k: int, words: int) -> str:
    return score(corpus, lang, k, map(peers.yake_rust(lang, words), texts(corpus)))


def accuracy() -> None:
    rows = [
        [
            *(name, f"`{style}`", f"F1@{k}", ours(corpus, lang, k, style=style)),
            *(ours(corpus, lang, k, method) for method in ("keygames", "sgrank", "tfidf")),
            *(yake(corpus, lang, k, words) for words in (1, 3)),
        ]
        for corpus, name, lang, style, k in TEST_SETS
    ]
    systems = ["`keyphrases`", "`keygames`", "`sgrank`", "`tfidf`"]
    peer = ["`yake-rust`, one word", "three words"]
    publish("languages", ["test set", "style", "metric", *systems, *peer], rows)


def stated_keywords() -> None:
    """CACIC's papers list their own keywords, and the default may learn to find them there."""
    whole = texts("cacic")
    cut = [STATED_KEYWORDS.sub("", text) for text in whole]
    rows = []
    for name, own in (("as they are", whole), ("with their lists of keywords cut out", cut)):
        lists = (
            extract_many(own, lang="es", style="keywords"),
            *(extract_many(own, method, "es") for method in ("sgrank", "tfidf")),
        )
        found = (([phrase.text for phrase in each] for each in run) for run in lists)
        rows.append([name, *(score("cacic", "es", 10, each) for each in found)])
    publish(
        "stated keywords", ["F1@10 on CACIC's papers", "`keyphrases`", "`sgrank`", "`tfidf`"], rows
    )


def held_out(lang: str) -> list[treebanks.Sentence]:
    """The files are those that `rebuild.taggers` has fetched."""
    return treebanks.read_treebanks(lang, "")["test"]


def share_with_a_verb(sentences: list[treebanks.Sentence], lists: list[list[Keyphrase]]) -> float:
    """Of the listed phrases, those whose first use touches a word that is tagged VERB or AUX."""
    holds_verb = []
    for group, phrases in zip(
        spacy.util.minibatch(sentences, SENTENCES_A_TEXT), lists, strict=True
    ):
        tokens = [token for sentence in group for token in sentence]
        starts = bounds_of([len(token.written + token.space) for token in tokens])[:-1]
        ends = starts + [len(token.written) for token in tokens]
        is_verb = np.array([token.tag in ("VERB", "AUX") for token in tokens]) & (ends > starts)
        uses = (phrase.offsets[0] for phrase in phrases)
        holds_verb += [is_verb[(starts < end) & (ends > start)].any() for start, end in uses]
    return float(np.mean(holds_verb))


def share_alike(own: list[str], lang: str) -> float:
    """The share of texts that get the same list with no `lang` as with it."""
    pairs = zip(extract_many(own), extract_many(own, lang=lang), strict=True)
    return float(np.mean([detected == told for detected, told in pairs]))


def by_language() -> None:
    rows = []
    for lang in sorted(WRITTEN_LANGUAGES, key=lambda lang: (lang not in TAGGED, lang)):
        on_treebank = ["-", "-"]
        if lang in TAGGED:
            sentences = held_out(lang)
            own = texts_of(sentences)
            verbs = share_with_a_verb(sentences, list(extract_many(own, lang=lang)))
            on_treebank = [percent(verbs, 1), percent(share_alike(own, lang), 1)]
        corpus = f"written_{lang}"
        peer = max((yake(corpus, lang, 10, words) for words in (1, 3)), key=float)
        rows.append([f"`{lang}`", *on_treebank, ours(corpus, lang, 10), peer])
    header = ["language", "% with a verb", "% detected", "F1@10", "`yake-rust`"]
    publish("by language", header, rows)


def detection() -> None:
    rows = []
    for kind, corpora in ENGLISH_TEXTS.items():
        own = [text for corpus in corpora for text in texts(corpus)]
        own = [text.partition("\n")[0] for text in own] if kind == "titles" else own
        rows.append([f"English {kind}", len(own), percent(share_alike(own, ENGLISH))])
    for corpus, name, lang, _, _ in TEST_SETS:
        rows.append([name, len(texts(corpus)), percent(share_alike(texts(corpus), lang))])
    publish("detection", ["texts", "number", "% with the same list"], rows)


def transfer() -> None:
    """Each language's dev set, after training on English alone and on all the other languages."""
    recipe = read_recipe("rebuild/recipes/multilingual.toml") | {"steps": TRANSFER_STEPS}
    samples = read_parts(recipe)

    def trained_without(languages: set[str]) -> object:
        parts = [name for name, part in recipe["parts"].items() if part.get("lang") in languages]
        return train_model(without(recipe, parts), samples)

    on_english = trained_without(set(TAGGED))
    rows = []
    for corpus, name, lang, style, k in TEST_SETS:
        if corpus in recipe["parts"] or corpus == "cacic":
            figures = []
            for model in (on_english, trained_without({lang})):
                nlp = new_blank(lang)
                nlp.add_pipe("keyphrases", config={"style": style}).model.model = model
                figures.append(f1(Bench(documents(corpus, "dev"), nlp, Path("parses")), None, k))
            rows.append([name, f"F1@{k}", *(percent(figure, 1) for figure in figures)])
    header = ["dev set", "metric", "English labels alone", "all but its own language's"]
    publish("leave one language out", header, rows)


if __name__ == "__main__":
    parts = {
        part.__name__: part
        for part in (accuracy, stated_keywords, by_language, detection, transfer)
    }
    for name in sys.argv[1:] or parts:
        parts[name]()
