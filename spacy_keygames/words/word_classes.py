"""What the dictionaries of spacy-lookups-data say of a word's part of speech, out of context."""

from itertools import compress, repeat

import numpy as np

from spacy_keygames.util.arrays import Ints

from .dictionaries import irregular_forms, words_by_class
from .kinds import Flag
from .languages import rules_for


class WordClasses:
    def __init__(self, lang: str) -> None:
        listed = words_by_class(lang)
        self.nouns, self._verbs, self._adverbs = listed["noun"], listed["verb"], listed["adv"]
        self._endings = rules_for(lang).inflected_verb_endings
        # The flag that each list gives to a word that it has, and to one whose lemma it has.
        self._by_word = (
            (listed["adj"], Flag.DICTIONARY_ADJECTIVE),
            (irregular_forms(lang)["verb"], Flag.INFLECTED_VERB),
        )
        self._by_lemma = (
            (self.nouns, Flag.DICTIONARY_NOUN),
            (self._verbs, Flag.DICTIONARY_VERB),
            (listed["adj"], Flag.DICTIONARY_ADJECTIVE),
        )

    def is_listed(self, word: str, lemma: str) -> bool:
        """Whether it is an adverb or has any of the `flags`, whose arrays are slow for one word."""
        return (
            word in self._adverbs
            or any(word in listed for listed, _ in self._by_word)
            or any(lemma in listed for listed, _ in self._by_lemma)
            or self._has_verb_stem(word)
        )

    def flags(self, words: list[str], lemmas: list[str]) -> Ints:
        flags = np.zeros(len(words), np.int32)
        for strings, lists in ((words, self._by_word), (lemmas, self._by_lemma)):
            for listed, flag in lists:
                flags |= np.fromiter(map(listed.__contains__, strings), bool) * np.int32(flag)
        ending = compress(range(len(words)), map(str.endswith, words, repeat(self._endings)))
        flags[[at for at in ending if self._has_verb_stem(words[at])]] |= Flag.INFLECTED_VERB
        return flags

    def _has_verb_stem(self, word: str) -> bool:
        for ending in self._endings:
            stem = word.removesuffix(ending)
            if stem != word and (stem in self._verbs or stem + "e" in self._verbs):
                return True
        return False
