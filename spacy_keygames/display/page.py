"""Keyphrases as HTML. Every piece of the user's text is escaped."""

import base64
import hashlib
import html
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path

from spacy_keygames.keyphrase import Keyphrase
from spacy_keygames.util.html_text import prose_of_parts

_HERE = Path(__file__).parent
_LEAST_OPACITY, _OPACITY_RANGE = 0.12, 0.68
_CONTROL = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


def highlighted(text: str, phrases: Sequence[Keyphrase], shown: Callable[[str], str] = str) -> str:
    """Occurrences may overlap, so the text is cut wherever one begins or ends."""
    # At each cut, the ranks of the phrases that begin (1) or end (-1) there.
    toggled: dict[int, list[tuple[int, int]]] = defaultdict(list, {0: [], len(text): []})
    for rank, phrase in enumerate(phrases):
        for start, end in phrase.offsets:
            toggled[start].append((rank, 1))
            toggled[end].append((rank, -1))
    # For each rank, how many of its occurrences cover the present piece.
    depth: dict[int, int] = {}
    parts = []
    for start, end in pairwise(sorted(toggled)):
        for rank, step in toggled[start]:
            depth[rank] = depth.get(rank, 0) + step
        depth = {rank: level for rank, level in depth.items() if level}
        piece = html.escape(shown(text[start:end]))
        parts.append(_mark(piece, sorted(depth), phrases) if depth else piece)
    return "".join(parts)


def _shade(score: float) -> str:
    return f"rgba(255,176,0,{_LEAST_OPACITY + _OPACITY_RANGE * score:.2f})"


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
    shown = prose_of_parts(text)
    return (
        f'<section lang="{html.escape(lang)}"><h2>{html.escape(heading)}</h2>{ranked}'
        f'<div class="text" dir="auto">{highlighted(text, phrases, shown)}</div></section>\n'
    )


def without_controls(page: str) -> str:
    return _CONTROL.sub("\ufffd", page)


def asset(name: str) -> str:
    return (_HERE / name).read_text(encoding="utf-8")


def page_start(kind: str = "report", title: str = "Keyphrases") -> str:
    """`kind` is the name of the page's script and style sheet."""
    script = asset("common.js") + asset(f"{kind}.js")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}"><title>{title}</title>'
        f"<style>{asset(f'{kind}.css')}</style>"
        f"<script>{script}</script></head><body>\n"
    )


def page_end() -> str:
    return "</body></html>\n"
