"""Word lists that come with our dependencies, each read only when it is first needed."""

import runpy
import sys
from collections.abc import Callable, Set
from functools import cache, partial
from pathlib import Path
from typing import Any

import spacy
from spacy.util import load_language_data, registry

from spacy_keygames.util import storage
from spacy_keygames.util.storage import SHIPPED

from .characters import plain
from .languages import ANY_LANGUAGE, SPACY_LANGUAGES, rules_for

# A Zipf value is the log10 of a word's uses in a billion words, so this is a frequency of 1.
MOST_ZIPF = 9
# The rarest word in wordfreq's small lists has a Zipf value of 3.
UNLISTED_ZIPF = 2.0
# English has its own copy of wordfreq's list, and needs none of its spelling rules. Thai, which
# wordfreq lacks, has a list in the same form.
WORDFREQ_COPY = "wordfreq"


@cache
def zipf_values(lang: str, size: str = "small") -> dict[str, float]:
    """Each common word's log10 frequency in a billion words; empty for an unlisted language."""
    # The i-th bucket has the words that are i centibels below a frequency of 1.
    if (copy := SHIPPED / lang / WORDFREQ_COPY).exists():
        buckets = storage.unpack(WORDFREQ_COPY, copy.read_bytes(), "The word list")["buckets"]
    else:
        buckets = wordfreq_buckets(lang, size)
    zipf: dict[str, float] = {}
    for centibels, bucket in enumerate(buckets):
        zipf.update(dict.fromkeys(bucket, MOST_ZIPF - centibels / 100))
    return zipf


def wordfreq_buckets(lang: str, size: str) -> list[list[str]]:
    # Imported here, as that takes as long as all the rest of loading English.
    import wordfreq

    path = wordfreq.available_languages(size).get(rules_for(lang).wordfreq_code or lang)
    return list(wordfreq.read_cBpack(path)) if path else []


def folder_for(lang: str) -> Callable[[str], str]:
    """Spells text as wordfreq's lists do: case-folded, and by rules such as Turkish's dotless i."""
    if (SHIPPED / lang / WORDFREQ_COPY).exists():
        return str.casefold
    import langcodes
    from wordfreq.preprocess import preprocess_text

    code = lang if lang in SPACY_LANGUAGES else ANY_LANGUAGE
    return partial(preprocess_text, language=langcodes.get(code))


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


def current_stop_words(lang: str) -> Set[str]:
    """spaCy's list with whatever the program has added to it.

    No program can have changed the list of a language that it has not imported. That is worth
    knowing, as French takes seconds to import.
    """
    package = sys.modules.get(f"spacy.lang.{lang}")
    # As `get_lang_class` finds the class, but without its search of all entry points.
    exported = getattr(package, "__all__", None)
    if not exported:
        return original_stop_words(lang)
    stop_words: set[str] = getattr(package, exported[0]).Defaults.stop_words
    return stop_words
