"""Reads what differs by language from data/LANG/rules.toml."""

import pkgutil
import re
import tomllib
from dataclasses import dataclass, fields
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, get_origin

import spacy.lang
from spacy.language import Language
from spacy.util import find_matching_language, registry

from spacy_keygames.util.storage import SHIPPED

# The folder whose files serve every language that has none of its own.
ANY_LANGUAGE = "xx"
ENGLISH = "en"
# In place of a code, it asks for each text's language to be detected.
AUTO = "auto"
SPACY_LANGUAGES = frozenset(
    module.name for module in pkgutil.iter_modules(spacy.lang.__path__) if module.ispkg
)
_UNDETERMINED = "und"
_RULES_FILE = "rules.toml"
_REGION = re.compile(r"[-_].*")


@dataclass(frozen=True)
class LanguageRules:
    """data/xx/rules.toml explains each field, and gives its default."""

    # Cutting text into pieces
    letters: str
    elided: str
    clitic: str
    abbreviations: tuple[str, ...]
    place_abbreviations: tuple[str, ...]
    numbered_abbreviations: tuple[str, ...]
    mail_headers: tuple[str, ...]
    sentence_openers: tuple[str, ...]
    particles: frozenset[str]
    needs_segmenting: bool
    longest_word: int
    tokenizer_package: str

    # The frame around prose
    transcribers_notes: str
    mail_subject: str
    speech_cues: str
    replies: str
    mail_courtesies: str
    mail_lines: str
    mail_closings: str
    disclaimer_cues: str

    # Stop words, numbers and noise
    more_stop_words: frozenset[str]
    content_words: frozenset[str]
    acronyms_too: frozenset[str]
    contraction_endings: tuple[str, ...]
    draws_out_stop_words: bool
    units: frozenset[str]
    number_endings: frozenset[str]
    citation_marks: frozenset[str]

    # Words with a part to play in phrases
    links: frozenset[str]
    links_join_terms: bool
    most_breaks: int
    articles: frozenset[str]
    generic: frozenset[str]
    calendar: frozenset[str]
    references: frozenset[str]
    classifiers: frozenset[str]
    possessive_s: bool
    negations: frozenset[str]
    idle_negation_openers: frozenset[str]
    widening_adverbs: frozenset[str]

    # Parts of speech
    adjectives_follow: bool
    capitalises_nouns: bool
    borrows: str
    has_word_classes: bool
    inflected_verb_endings: tuple[str, ...]
    has_penn_tags: bool
    trusts_noun_chunks: bool

    # Keys
    wordfreq_code: str
    keys_are_singulars: bool
    not_plurals: frozenset[str]
    irregular_plurals: dict[str, str]
    plurals_listed_as_nouns: frozenset[str]
    plural_endings: dict[str, str]
    sibilant_plural_endings: tuple[str, ...]
    acronym_plural_endings: tuple[str, ...]
    singular_endings: tuple[str, ...]
    doubtful_plural_endings: tuple[str, ...]
    regional_endings: dict[str, str]


_FIELD_TYPES: dict[str, Any] = {
    field.name: get_origin(field.type) or field.type for field in fields(LanguageRules)
}


@cache
def rules_for(lang: str) -> LanguageRules:
    """A language with no file of its own gets the defaults."""
    own_file = SHIPPED / lang / _RULES_FILE
    own = read_rules(own_file) if own_file.exists() else {}
    return LanguageRules(**read_rules(SHIPPED / ANY_LANGUAGE / _RULES_FILE) | own)


def read_rules(path: Path) -> dict[str, Any]:
    """The fields that one file sets, each as the type that `LanguageRules` gives it."""
    rules = {}
    for name, value in tomllib.loads(path.read_text(encoding="utf-8")).items():
        if name not in _FIELD_TYPES:
            raise ValueError(f"{path} has an unknown field, '{name}'.")
        field_type = _FIELD_TYPES[name]
        is_list = field_type in (frozenset, tuple)
        written_as = str if is_list else field_type
        if not isinstance(value, written_as):
            raise ValueError(f"The field '{name}' of {path} must be a {written_as.__name__}.")
        rules[name] = field_type(value.split()) if is_list else value
    return rules


def language_code(language: type[Language]) -> str:
    """The code of spaCy's own language that a class is, or that a user derived it from."""
    own = (base for base in language.__mro__ if base.__module__.startswith("spacy.lang."))
    return getattr(next(own, language), "lang", None) or ANY_LANGUAGE


@lru_cache(maxsize=512)
def standard_code(code: str) -> str:
    """One code for each language, however it is written: "eng", "EN" and "en-GB" give "en"."""
    if code in SPACY_LANGUAGES or code in registry.languages:
        return code
    bare = _REGION.sub("", code.strip().lower())
    known = bare if bare in SPACY_LANGUAGES else find_matching_language(bare)
    if known:
        return known
    # Imported here, as only a language that spaCy lacks needs it.
    import langcodes

    if not (bare.isalpha() and len(bare) <= 3 and langcodes.tag_is_valid(bare)):
        raise ValueError(
            f"The setting 'lang' accepts '{AUTO}' or a language's code, such as 'en', not {code!r}."
        )
    standard = langcodes.standardize_tag(bare, macro=True)
    return find_matching_language(standard) or standard


def named_language(lang: str | None) -> str | None:
    """The standard code; or None where the language is to be detected."""
    is_unnamed = not lang or lang.strip().lower() in (AUTO, _UNDETERMINED)
    return None if is_unnamed else standard_code(str(lang))


def spacy_code(code: str) -> str:
    """The standard code; or, where spaCy lacks the language, that of any language."""
    standard = standard_code(code)
    return (
        standard if standard in SPACY_LANGUAGES or standard in registry.languages else ANY_LANGUAGE
    )
