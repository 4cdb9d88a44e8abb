"""Hands each text to an extractor for its language."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from spacy.language import Language

from spacy_keygames.keyphrase import Keyphrase
from spacy_keygames.rankers.frequencies import UsesFrequencies
from spacy_keygames.util.batching import batches
from spacy_keygames.util.texts import check_text
from spacy_keygames.words.detection import detect_language
from spacy_keygames.words.languages import ENGLISH, language_code, named_language

from .extractor import Extractor
from .loading import blank_if_needed

# A mixed stream is read at most so many batches ahead, to fill a batch for each language.
MOST_BATCHES_AHEAD = 12


class Router:
    """With a pipeline, all texts are in its language. Otherwise `lang` is a code, or "auto"."""

    def __init__(
        self,
        nlp: Language | None,
        lang: str,
        method: str | None,
        settings: dict[str, Any],
        forgets: bool,
    ) -> None:
        self._arguments = method, settings, forgets
        self._lock = threading.Lock()
        asked = named_language(lang)
        own = language_code(type(nlp)) if nlp else None
        # One is made at once, so that a bad setting fails before any text is read.
        first = Extractor(nlp or blank_if_needed(asked or ENGLISH), *self._arguments)
        ranker = first.flow.ranker
        of_table = ranker.language() if isinstance(ranker, UsesFrequencies) else None
        self._is_bound = bool(own or of_table)
        self._fixed = own or asked or of_table
        self._extractors = {own or asked or ENGLISH: first}
        self.limit = first.limit
        self.has_labels = first.flow.has_labels

    def language_of(self, text: str, stated: str | None = None) -> str:
        """`stated` is what the text's own record says, which a pipeline or a table overrules."""
        if stated and not self._is_bound and (named := named_language(stated)):
            return named
        return self._fixed or detect_language(text)

    def extractor(self, lang: str) -> Extractor:
        with self._lock:
            if lang not in self._extractors:
                self._extractors[lang] = Extractor(blank_if_needed(lang), *self._arguments)
            return self._extractors[lang]

    def one(self, text: str) -> list[Keyphrase]:
        return self.extractor(self.language_of(check_text(text, self.limit)))([text])[0]

    def several(self, texts: Sequence[str], languages: Sequence[str]) -> list[list[Keyphrase]]:
        by_language = defaultdict(list)
        for text, lang in zip(texts, languages, strict=True):
            by_language[lang].append(text)
        lists = {
            lang: iter([one for batch in batches(own, len) for one in self.extractor(lang)(batch)])
            for lang, own in by_language.items()
        }
        return [next(lists[lang]) for lang in languages]

    def stream(self, texts: Iterable[str]) -> Iterator[list[Keyphrase]]:
        waiting: list[str] = []
        languages: list[str] = []
        batches_read = 0
        for batch in batches(texts, len):
            waiting += batch
            languages += map(self.language_of, batch)
            batches_read += 1
            if batches_read >= min(len(set(languages)), MOST_BATCHES_AHEAD):
                yield from self.several(waiting, languages)
                waiting, languages, batches_read = [], [], 0
        yield from self.several(waiting, languages)


def check_language(nlp: Language, lang: str | None) -> None:
    """A pipeline's own language rules, so to name another is a mistake."""
    own = language_code(type(nlp))
    if lang != nlp.lang and named_language(lang) not in (None, own):
        raise ValueError(f"The setting 'lang' is '{lang}', but the pipeline's language is '{own}'.")
