"""Undoes plurals in "s" and leaves every other inflection, for a language such as English."""

from .dictionaries import irregular_forms, words_by_class
from .languages import rules_for

_SHORTEST_PLURAL = 4
_SHORTEST_SINGULAR = 3
_ACRONYM_PLURAL_LENGTH = 4


class Plurals:
    def __init__(self, lang: str) -> None:
        self._rules = rules_for(lang)
        self._nouns = words_by_class(lang)["noun"]
        rules = self._rules
        # A listed singular may have several parts, and would not hash as its key is spelt.
        irregular = {
            word: singular if singular.isalpha() else word
            for word, (singular, *_) in irregular_forms(lang).get("noun", {}).items()
            if word[-1] == "s" or word not in self._nouns or word in rules.plurals_listed_as_nouns
        }
        unchanged = {word: word for word in rules.not_plurals}
        self._exceptions = irregular | rules.irregular_plurals | unchanged

    def singular(self, word: str) -> str:
        if word in self._exceptions:
            return self._exceptions[word]
        if word[-1] != "s" or len(word) < _SHORTEST_PLURAL or word[-2] == "s" or not word.isalpha():
            return word
        return self._listed_singular(word) or self._unlisted_singular(word)

    def _listed_singular(self, word: str) -> str | None:
        if word.endswith(self._rules.sibilant_plural_endings) and word[:-2] in self._nouns:
            return word[:-2]
        for ending, replacement in self._rules.plural_endings.items():
            if word.endswith(ending):
                singular = word.removesuffix(ending) + replacement
                if len(singular) >= _SHORTEST_SINGULAR and singular in self._nouns:
                    return singular
        return None

    def _unlisted_singular(self, word: str) -> str:
        rules = self._rules
        if len(word) == _ACRONYM_PLURAL_LENGTH and word.endswith(rules.acronym_plural_endings):
            return word[:-1]
        if word in self._nouns or word.endswith(rules.singular_endings):
            return word
        if word.endswith(rules.sibilant_plural_endings):
            return word[:-2]
        for ending, replacement in rules.plural_endings.items():
            if word.endswith(ending):
                return word.removesuffix(ending) + replacement
        return word
