"""Keyphrases as HTML. Every piece of the user's text is escaped."""

import base64
import hashlib
import html
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from spacy.tokens import Doc

from spacy_keygames.keyphrase import Keyphrase, required_keyphrases

_HERE = Path(__file__).parent


class Html(str):
    """A string that a notebook shows as HTML."""

    def _repr_html_(self) -> str:
        return str(self)


def render(doc: Doc, page: bool = False) -> Html:
    """The text with its keyphrases highlighted, darker for a higher score.

    With `page`, a whole report page, where choosing a phrase shows its occurrences.
    """
    phrases = required_keyphrases(doc)
    if page:
        return Html(page_start() + section("Keyphrases", doc.text, phrases, doc.lang_) + page_end())
    style = "white-space:pre-wrap;line-height:1.7"
    return Html(f'<div dir="auto" style="{style}">{highlighted(doc.text, phrases)}</div>')


def highlighted(text: str, phrases: Sequence[Keyphrase]) -> str:
    """Occurrences may overlap, so the text is cut wherever one begins or ends."""
    toggled: dict[int, list[tuple[int, int]]] = defaultdict(list, {0: [], len(text): []})
    for rank, phrase in enumerate(phrases):
        for start, end in phrase.offsets:
            toggled[start].append((rank, 1))
            toggled[end].append((rank, -1))
    depth: dict[int, int] = {}
    parts = []
    for start, end in pairwise(sorted(toggled)):
        for rank, step in toggled[start]:
            depth[rank] = depth.get(rank, 0) + step
        depth = {rank: level for rank, level in depth.items() if level}
        piece = html.escape(text[start:end])
        parts.append(_mark(piece, sorted(depth), phrases) if depth else piece)
    return "".join(parts)


def _shade(score: float) -> str:
    return f"rgba(255,176,0,{0.12 + 0.68 * score:.2f})"


def _mark(piece: str, ranks: list[int], phrases: Sequence[Keyphrase]) -> str:
    best = phrases[ranks[0]]
    return (
        f'<mark data-ranks="{" ".join(map(str, ranks))}" '
        f'title="{html.escape(best.text)}: {best.score:.2f}" '
        f'style="background:{_shade(best.score)};color:inherit">{piece}</mark>'
    )


def section(heading: str, text: str, phrases: Sequence[Keyphrase], lang: str) -> str:
    """One document: its ranked list beside its text."""
    items = "".join(
        f'<li><button type="button" data-rank="{rank}" aria-pressed="false">'
        f'<span class="phrase" dir="auto">{html.escape(phrase.text)}</span>'
        f'<span class="count">×{len(phrase.offsets)}</span>'
        f'<span class="score" style="background:{_shade(phrase.score)}">{phrase.score:.2f}</span>'
        "</button></li>"
        for rank, phrase in enumerate(phrases)
    )
    ranked = f"<ol>{items}</ol>" if items else '<p class="none">No keyphrases.</p>'
    return (
        f'<section lang="{html.escape(lang)}"><h2>{html.escape(heading)}</h2>{ranked}'
        f'<div class="text" dir="auto">{highlighted(text, phrases)}</div></section>\n'
    )


def page_start() -> str:
    script = (_HERE / "report.js").read_text(encoding="utf-8")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    return (
        '<!doctype html>\n<html><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}"><title>Keyphrases</title>'
        f"<style>{(_HERE / 'report.css').read_text(encoding='utf-8')}</style>"
        f"<script>{script}</script></head><body>\n"
    )


def page_end() -> str:
    return "</body></html>\n"
