"""What ten times the text costs in one call, for every method and in every script.

Name parts to run only those: by_script, memory.
"""

import random
import sys
import tempfile
import warnings
from functools import partial
from pathlib import Path

from rebuild.taggers import treebanks
from spacy_keygames import extract
from spacy_keygames.engine.methods import DEFAULT_METHOD, methods

from .common import in_fresh_process, label, median_seconds, peak_memory, publish, texts

SCRIPTS = {
    "en": "Latin",
    "ru": "Cyrillic",
    "el": "Greek",
    "ar": "Arabic",
    "he": "Hebrew",
    "hi": "Devanagari",
    "ko": "Hangul",
    "zh": "Chinese",
    "ja": "Japanese",
}
CORPORA = {"en": ("fao", "train"), "ru": ("russian", "train")}
SHORT, LONG, BOOK = 100_000, 1_000_000, 5_000_000


def long_text(lang: str, characters: int) -> str:
    """Real documents end to end; or, where those are too few, a treebank's sentences at random."""
    if lang in CORPORA:
        paragraphs = texts(*CORPORA[lang])
    else:
        sentences = treebanks.read_treebanks(lang, "")["train"]
        draw = partial(random.Random(0).choices, sentences, k=10)
        paragraphs = [treebanks.text_of(draw()) for _ in range(characters // 100)]
    text = "\n\n".join(paragraphs)
    assert len(text) >= characters, lang
    return text[:characters]


def by_script() -> None:
    rows = []
    for lang, script in SCRIPTS.items():
        text = long_text(lang, LONG)
        tenths = [text[start : start + SHORT] for start in range(0, LONG, SHORT)]
        seconds, growth = {}, {}
        for method in methods():
            run = partial(extract, method=method, lang=lang)
            # With its words known, or a long text's smaller share of new ones would hide growth.
            seconds[method] = median_seconds(partial(run, text))
            in_tenths = median_seconds(lambda run=run, tenths=tenths: list(map(run, tenths)))
            growth[method] = seconds[method] / (in_tenths / len(tenths))
            print(f"{lang} {method}: {seconds[method]:.2f} s, {growth[method]:.1f}x", flush=True)
        worst = max(growth, key=growth.__getitem__)
        of_default = f"{seconds[DEFAULT_METHOD]:.1f}", f"{growth[DEFAULT_METHOD]:.1f}x"
        rows.append([f"{script} (`{lang}`)", *of_default, f"{growth[worst]:.1f}x (`{worst}`)"])
    header = ["script", "seconds for the default", "its growth", "the most growth of any method"]
    publish("growth", header, rows)


def memory() -> None:
    rows = [[label(method)] for method in methods()]
    with tempfile.TemporaryDirectory() as folder:
        book = Path(folder, "book.txt")
        for size in (BOOK // 10, BOOK):
            book.write_text(long_text("en", size), encoding="utf-8")
            for row, method in zip(rows, methods(), strict=True):
                row.append(f"{in_fresh_process(__spec__.name, 'peak', method, book):.0f}")
    publish("growth of memory", ["peak MB", "0.5M characters", "5M"], rows)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    if sys.argv[1:2] == ["peak"]:
        extract(Path(sys.argv[3]).read_text(encoding="utf-8"), sys.argv[2])
        print(peak_memory("self"))
    else:
        parts = {part.__name__: part for part in (by_script, memory)}
        for part in sys.argv[1:] or parts:
            parts[part]()
