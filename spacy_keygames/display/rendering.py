"""`render`: a document or a collection as HTML."""

import html

from spacy.tokens import Doc

from spacy_keygames.collection.counts import CorpusCounts
from spacy_keygames.keyphrase import required_keyphrases

from .overview import overview
from .page import highlighted, page_end, page_start, section


class Html(str):
    """A string that a notebook shows as HTML."""

    def _repr_html_(self) -> str:
        return str(self)


class HtmlPage(Html):
    """A whole page, which a notebook shows in a frame so that its styles stay its own."""

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="Topics" sandbox="allow-scripts" srcdoc="{html.escape(self)}" '
            'style="width:100%;height:46rem;border:0"></iframe>'
        )


def render(doc: Doc | CorpusCounts, page: bool = False) -> Html:
    """A text with its keyphrases highlighted, darker for a higher score; or a collection's report.

    Args:
        doc: A Doc that has keyphrases, or what `corpus_keyphrases` returned.
        page: For a Doc, make a whole page, where choosing a phrase shows its occurrences. A
            collection's report is always a whole page.

    Example:
        Path("report.html").write_text(render(corpus_keyphrases(texts)), encoding="utf-8")
    """
    if isinstance(doc, CorpusCounts):
        return HtmlPage(overview(doc))
    phrases = required_keyphrases(doc)
    if page:
        return Html(page_start() + section("Keyphrases", doc.text, phrases, doc.lang_) + page_end())
    style = "white-space:pre-wrap;line-height:1.7"
    return Html(f'<div dir="auto" style="{style}">{highlighted(doc.text, phrases)}</div>')
