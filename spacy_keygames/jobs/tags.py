"""Names the matches of a plain vocabulary as it spells them, so that a sheet can be filtered."""

from collections import defaultdict

from spacy_keygames.files.writers.results import Result
from spacy_keygames.keyphrase import Keyphrase
from spacy_keygames.pipeline.router import Router


def with_tags(results: list[Result], router: Router) -> list[Result]:
    by_language: dict[str, list[Keyphrase]] = defaultdict(list)
    for result in results:
        if result.phrases:
            by_language[str(result.document.lang)] += result.phrases
    tags: dict[str, dict[str, str]] = {}
    for lang, phrases in by_language.items():
        flow = router.extractor(lang).flow
        if flow.controls.vocabulary is None:
            return results
        forms = {form for phrase in phrases for form in (phrase.text, phrase.key)}
        tags[lang] = flow.selection.vocabulary.as_listed(sorted(forms))

    def tag(phrase: Keyphrase, lang: str) -> str:
        # Out of its sentence, a text may be read as another word, and then its key tells.
        return tags[lang].get(phrase.text) or tags[lang].get(phrase.key, phrase.text)

    return [
        result._replace(tags=[tag(phrase, str(result.document.lang)) for phrase in result.phrases])
        for result in results
    ]
