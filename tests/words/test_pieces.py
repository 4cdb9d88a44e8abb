import re

import pytest
import regex

from spacy_keygames.words import cutting, pieces
from spacy_keygames.words.languages import rules_for

# Between them, these languages have every branch.
BRANCHES = [
    (lang, branch)
    for lang in ("en", "fr", "zh")
    for branch in (
        *pieces.branches(rules_for(lang)),
        *cutting.shortcuts(rules_for(lang)),
    )
]
PARTS_OF_TERMS = [*pieces.connectors(rules_for("en")), pieces.TERM_PREFIX, *pieces.TERM_SUFFIXES]


def name_of(value):
    return getattr(value, "name", value)


def check_example(branch):
    """The example's text, and where in it the branch matches."""
    before, marked, after = re.split("[«»]", branch.example)
    text, span = before + marked + after, (len(before), len(before + marked))
    match = regex.compile(branch.pattern, pieces.SYNTAX).match(text, len(before))
    assert match and match.span() == span
    return text, *span


@pytest.mark.parametrize(("lang", "branch"), BRANCHES, ids=name_of)
def test_each_branch_matches_its_example_which_is_one_piece(lang, branch):
    text, start, end = check_example(branch)
    cut = [
        (piece[0].lstrip(" "), piece.end()) for piece in pieces.piece_pattern(lang).finditer(text)
    ]
    assert (text[start:end], end) in cut


@pytest.mark.parametrize("branch", PARTS_OF_TERMS, ids=name_of)
def test_each_part_of_a_term_matches_its_example_and_is_not_cut_off(branch):
    text, _, _ = check_example(branch)
    assert [piece.strip() for piece in pieces.piece_pattern("en").findall(text)] == text.split()
