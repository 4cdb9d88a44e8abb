"""Word lists that come with our dependencies, each read only when it is first needed."""

import gzip
import importlib.util
import runpy
from functools import cache
from pathlib import Path
from typing import Any

import spacy
import srsly
from spacy.util import load_language_data, registry

from .characters import plain
from .languages import rules_for

# A Zipf value is the log10 of a word's uses in a billion words, so this is a frequency of 1.
MOST_ZIPF = 9
# The rarest word in wordfreq's small lists has a Zipf value of 3.
UNLISTED_ZIPF = 2.0


@cache
def zipf_values(lang: str) -> dict[str, float]:
    """Each common word's log10 frequency in a billion words; empty for an unlisted language."""
    # Importing wordfreq takes ten times as long as reading its file: buckets of words, the
    # i-th of them i centibels below a frequency of 1.
    package = importlib.util.find_spec("wordfreq")
    if package is None or package.origin is None:
        raise ImportError("spacy-keygames needs wordfreq: pip install wordfreq")
    name = rules_for(lang).wordfreq_code or lang
    path = Path(package.origin).parent / "data" / f"small_{name}.msgpack.gz"
    if not path.exists():
        return {}
    zipf: dict[str, float] = {}
    _header, *buckets = srsly.msgpack_loads(gzip.decompress(path.read_bytes()))
    for centibels, bucket in enumerate(buckets):
        zipf.update(dict.fromkeys(bucket, MOST_ZIPF - centibels / 100))
    return zipf


def spacy_lookup(lang: str, name: str) -> dict[str, Any]:
    """A mapping from spacy-lookups-data, or an empty one."""
    paths = registry.lookups.get(lang) if lang in registry.lookups else {}
    return dict(load_language_data(paths[name])) if name in paths else {}


@cache
def words_by_class(lang: str) -> dict[str, frozenset[str]]:
    """Dictionary forms under "noun", "verb", "adj" and "adv", where there is such a list."""
    index = spacy_lookup(lang, "lemma_index")
    return {name: frozenset(index.get(name, ())) for name in ("noun", "verb", "adj", "adv")}


@cache
def irregular_forms(lang: str) -> dict[str, dict[str, list[str]]]:
    return spacy_lookup(lang, "lemma_exc")


@cache
def original_stop_words(lang: str) -> frozenset[str]:
    """spaCy's list as it is shipped. It is read anew, since users add to the imported set."""
    path = Path(spacy.__file__).parent / "lang" / lang / "stop_words.py"
    listed = runpy.run_path(str(path))["STOP_WORDS"] if path.exists() else ()
    return frozenset(map(plain, listed))
