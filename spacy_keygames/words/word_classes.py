"""What dictionaries and endings say of a word's part of speech, out of context."""

from .dictionaries import irregular_forms, words_by_class
from .kinds import Flag, Tag, has, lacks
from .languages import rules_for


class WordClasses:
    def __init__(self, lang: str) -> None:
        rules = self._rules = rules_for(lang)
        listed = words_by_class(lang)
        self._nouns, self._verbs = listed["noun"], listed["verb"]
        self._adjectives, self._adverbs = listed["adj"], listed["adv"]
        self._irregular_verbs = irregular_forms(lang)["verb"] if rules.marks_irregular_verbs else {}

    def is_listed(self, word: str, lemma: str) -> bool:
        return word in self._adverbs or bool(self.flags(word, lemma))

    def flags(self, word: str, lemma: str) -> int:
        flags = Flag.DICTIONARY_NOUN if lemma in self._nouns else 0
        if lemma in self._verbs:
            flags |= Flag.DICTIONARY_VERB
        if word in self._adjectives or lemma in self._adjectives:
            flags |= Flag.DICTIONARY_ADJECTIVE
        if word in self._irregular_verbs or (
            word.endswith(self._rules.inflected_verb_endings) and self._has_verb_stem(word)
        ):
            flags |= Flag.INFLECTED_VERB
        return flags

    def _has_verb_stem(self, word: str) -> bool:
        for ending in self._rules.inflected_verb_endings:
            stem = word.removesuffix(ending)
            if stem != word and (stem in self._verbs or stem + "e" in self._verbs):
                return True
        return False

    def likely_tag(self, word: str, lemma: str, flags: int) -> int:
        """A guess, for languages with no shipped tagger."""
        rules = self._rules
        if has(flags, Flag.DICTIONARY_NOUN):
            return Tag.NOUN
        if word.endswith(rules.adverb_endings) or word in self._adverbs:
            return Tag.ADV
        if has(flags, Flag.DICTIONARY_ADJECTIVE) or lemma.endswith(rules.adjective_endings):
            return Tag.ADJ
        is_unlisted = self._verbs and lacks(flags, Flag.DICTIONARY_VERB)
        ends_as_verb = lemma.endswith(rules.verb_endings) or word.endswith(rules.verb_forms)
        return Tag.VERB if ends_as_verb and not is_unlisted else Tag.NOUN
