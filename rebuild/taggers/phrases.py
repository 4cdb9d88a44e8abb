"""Finds the noun phrases in a treebank's sentences, and the chains that complements make of them.

A phrase is a noun with its adjectives and compounds, or a name. A chain is a phrase with the
genitives, and the like, that stand next to it: [[podwyżka] [płacy minimalnej]].
"""

from collections import Counter
from collections.abc import Iterator
from itertools import count, pairwise

from spacy_keygames.words.dictionaries import original_stop_words
from spacy_keygames.words.languages import rules_for

from .treebanks import Sentence, Token

# A preposition or particle is as good as a genitive if this share of all complements have it.
LINK_SHARE = 0.2
# These languages put a participle where English has a clause, so it seldom belongs to a term.
CLAUSAL_PARTICIPLES = ("lt", "lv", "tr")
_MARKERS = ("case", "mark")
_BETWEEN_PHRASES = (*_MARKERS, "det")


def mark_phrases(sentences: list[Sentence], lang: str) -> None:
    """Sets each token's `phrase` and `chain`."""
    finder = _Finder(lang, sentences)
    numbers = count(1)
    for sentence in sentences:
        finder.mark(sentence, numbers)


def _kind(token: Token) -> str:
    return token.relation.partition(":")[0]


def _markers(token: Token) -> list[str]:
    return [child.lemma.lower() for child in token.children if _kind(child) in _MARKERS]


class _Finder:
    def __init__(self, lang: str, sentences: list[Sentence]) -> None:
        self._rules = rules_for(lang)
        self._takes_participles = lang not in CLAUSAL_PARTICIPLES
        self._stop_words = original_stop_words(lang) - self._rules.content_words
        complements = [token for own in sentences for token in own if _kind(token) == "nmod"]
        markers = Counter(marker for token in complements for marker in _markers(token))
        # Where most complements are bare genitives, no preposition is that common.
        least = LINK_SHARE * len(complements)
        self._links = self._rules.links | {marker for marker in markers if markers[marker] >= least}

    def mark(self, sentence: Sentence, numbers: Iterator[int]) -> None:
        place = {token: at for at, token in enumerate(sentence)}
        heads = [token for token in sentence if token.is_noun and any(map(str.isalpha, token.form))]
        for head in sorted(heads, key=_depth):
            if not head.phrase and head.relation != "compound:lvc":
                number = next(numbers)
                for token in self._run_around(head, sentence, place):
                    token.phrase = token.chain = number
        in_phrases = [at for at, token in enumerate(sentence) if token.phrase]
        for left, right in pairwise(in_phrases):
            first, between, second = sentence[left], sentence[left + 1 : right], sentence[right]
            if first.phrase == second.phrase:
                second.chain = first.chain
            elif self._is_chained(first.phrase, second.phrase, between, sentence):
                for token in (*between, second):
                    token.chain = first.chain

    def _run_around(self, head: Token, sentence: Sentence, place: dict[Token, int]) -> Sentence:
        members = {head, *self._tightly_bound(head)}

        def belongs(at: int, step: int) -> bool:
            if not 0 <= at < len(sentence) or sentence[at].phrase:
                return False
            is_hyphen = sentence[at].form == "-" and not sentence[at].space
            return sentence[at] in members or (is_hyphen and belongs(at + step, step))

        start = end = place[head]
        while belongs(start - 1, -1):
            start -= 1
        while belongs(end + 1, 1):
            end += 1
        # A link stays only between two words of a name.
        while _kind(sentence[start]) in _BETWEEN_PHRASES and start < place[head]:
            start += 1
        while _kind(sentence[end]) in _BETWEEN_PHRASES and end > place[head]:
            end -= 1
        return sentence[start : end + 1]

    def _tightly_bound(self, head: Token) -> Iterator[Token]:
        for child in head.children:
            if self._continues_name(head, child):
                yield from (own for own in child.children if _kind(own) in _BETWEEN_PHRASES)
            elif not self._is_tight(head, child):
                continue
            yield child
            yield from self._tightly_bound(child)

    def _continues_name(self, head: Token, child: Token) -> bool:
        is_cased = head.form[:1].isupper() and child.form[:1].isupper()
        is_name = head.tag == "PROPN" or not self._rules.capitalises_nouns
        if not (is_cased and is_name and _kind(child) in ("nmod", "flat") and _markers(child)):
            return False
        return self._links.issuperset(_markers(child)) and child.is_noun

    def _is_tight(self, head: Token, child: Token) -> bool:
        kind = _kind(child)
        is_plain_word = child.tag in ("NOUN", "PROPN", "ADJ", "X", "VERB", "PART")
        if not is_plain_word or _markers(child):
            return False
        if kind in ("amod", "acl") and not child.is_noun:
            if child.tag == "VERB" and not self._takes_participles:
                return False
            is_participle = child.features.get("VerbForm") == "Part" and not child.children
            is_adjective = kind == "amod" and (child.tag != "VERB" or not child.children)
            return (is_adjective or is_participle) and child.form.lower() not in self._stop_words
        if self._rules.capitalises_nouns and head.tag == child.tag == "NOUN":
            # Such a language writes its compounds as one word.
            return False
        if kind == "flat":
            # A title stands apart from a person's name.
            return not (head.tag == "NOUN" and child.tag == "PROPN")
        if kind in ("nmod", "amod"):
            has_complement = any(_kind(own) == "nmod" for own in child.children)
            has_own_case = child.features.get("Case", "Nom") != "Nom"
            return not (has_complement or has_own_case or self._rules.capitalises_nouns)
        # A verb that makes a compound with a noun, as "give" does with "thanks", stays a verb.
        return kind == "compound" and (child.tag != "VERB" or self._rules.needs_segmenting)

    def _is_chained(self, first: int, second: int, between: Sentence, sentence: Sentence) -> bool:
        if any(_kind(token) not in _BETWEEN_PHRASES for token in between):
            return False
        for token in sentence:
            if token.head and {token.phrase, token.head.phrase} == {first, second}:
                markers = _markers(token)
                is_genitive = "Gen" in token.features.get("Case", "Gen") and not markers
                # There, a genitive has an article unless it is a name.
                is_genitive &= (
                    bool(between) or token.tag == "PROPN" or not self._rules.capitalises_nouns
                )
                is_linked = bool(markers) and self._links.issuperset(markers)
                return _kind(token) in ("nmod", "compound") and (is_genitive or is_linked)
        return False


def _depth(token: Token) -> int:
    return 1 + _depth(token.head) if token.head else 0
