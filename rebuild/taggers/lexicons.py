"""Lists a language's words with their lemmas, and with all that the tagger may learn codes from."""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import compress, islice
from typing import NamedTuple

import numpy as np

from rebuild.learner import UNLISTED, bare_lexicon, quantized, scanner_with
from spacy_keygames.util.arrays import Floats, Ints, shifted
from spacy_keygames.words import lexicon as entries
from spacy_keygames.words.characters import with_plain_marks
from spacy_keygames.words.dictionaries import UNLISTED_ZIPF, folder_for, spacy_lookup, zipf_values
from spacy_keygames.words.kinds import Flag, Kind, is_content_or_stop
from spacy_keygames.words.lexicon import Lexicon, Outlines

from . import classes, meanings, subwords
from .lemmas import NO_EDIT, Edit, Lemmatizer
from .pieces import Scanned, scanned
from .treebanks import Sentence, Token

MOST_WORDS = 42_000
# Rarer words are not listed, but so many of them show how an unlisted word behaves.
RARE_WORDS = 20_000
FEWEST_USES, FEWEST_MEMBERS = 2, 6
# Only a word that is this often a noun or an adjective is given a lemma.
LEAST_NOMINAL = 0.08
VECTOR_WIDTH = 24
# Among the traits, whether an entry is a word.
IS_WORD_TRAIT = 2
BY_ENDING: Outlines = ((0, 6), (0, 5), (0, 4), (0, 3), (0, 2), (0, 1))
BY_BOTH_ENDS: Outlines = ((4, 2), (3, 2), (3, 1), (2, 1), (1, 1), (0, 1))
BY_LAST_CHARACTERS: Outlines = ((0, 2), (0, 1))
# Articles and prepositions are written onto the front of these languages' nouns.
INFLECT_AT_FRONT = ("ar", "he")
DERIVE_AT_FRONT = ("id",)
# An adjective has the gender of its noun and no case, so a key need only undo plurals.
ONLY_PLURALS = ("en", "fr", "es", "it", "pt")
# spacy-lookups-data has a list of just its nouns, under a permissive licence.
LISTS_NOUNS = ("pl",)
UNINFLECTED = ("id", "vi", "zh", "ja", "ko")
BARE_ADJECTIVES = ("tr", "fa")
_BARE_NOUN = {("Case", "Nom"), ("Number", "Sing")}
_COMPOUND_MARKS = re.compile(r"[#_]")
_NOMINAL = [classes.CLASSES.index(tag) for tag in ("NOUN", "PROPN", "ADJ")]
_CAPITAL = classes.CLASSES.index("capital")


class Listing(NamedTuple):
    # It has no codes yet.
    lexicon: Lexicon
    # (entries, classes): how many of each one's uses in the treebank had each class; and a guess.
    counts: Floats
    guesses: Floats
    # (entries,): how many uses it had.
    uses: Ints
    # (entries, width): whatever else is known of it.
    traits: Floats


def piece_classes(text: Scanned) -> Floats:
    """(pieces, classes)"""
    words = text.words
    roles = {
        "inside": text.phrase > 0,
        "joins": text.joins,
        "is_joined": shifted(text.joins, -1),
        "extends": text.extends,
        "is_extended": shifted(text.extends, -1),
        # A capital that opens a sentence says nothing.
        "capital": np.where(
            words.opens_sentence, [t.tag == "PROPN" for t in text.tokens], words.has(Flag.CASE)
        ),
    }
    own = np.array(list(map(classes.classes_of, text.tokens)))
    return np.column_stack((own, *map(roles.get, classes.ROLES))).astype(np.float32)


def list_words(lang: str, sentences: list[Sentence]) -> Listing:
    outlines = _outlines(lang)
    bare = bare_lexicon(outlines=outlines, edits=((0, 0, ""),), variants=_variants(lang))
    text = scanned(sentences, scanner_with(lang, lexicon=bare.to_bytes()))
    names = bare.as_listed(_entry_names(text, lang))
    zipf = zipf_values(lang, "large") or zipf_values(lang)
    by_frequency = (word for word in zipf if _is_word(word))
    common, rare = list(islice(by_frequency, MOST_WORDS)), list(islice(by_frequency, RARE_WORDS))
    used = Counter(names)
    listed = {*common, *(name for name in used if used[name] >= FEWEST_USES or not _is_word(name))}
    words = sorted({*listed, *rare, *used, *bare.words} - set(UNLISTED))
    row = {word: at for at, word in enumerate(words)}

    uses = np.array([used[word] for word in words])
    counts = np.zeros((len(words), len(classes.CLASSES)), np.float32)
    np.add.at(counts, [row.get(name, row[entries.MARK]) for name in names], piece_classes(text))
    is_word = np.array(list(map(_is_word, words)))
    known = (is_word & (uses > 0)).nonzero()[0]
    parts = subwords.parts_of(words)
    vectors = subwords.word_vectors(parts, subwords.FOR_GRAMMAR)
    guesses = classes.guessed_classes(
        words, vectors, set(zipf), known, counts[known] / uses[known, None]
    )
    guesses[~is_word] = 0
    shares = (counts + guesses) / (uses[:, None] + 1)
    is_nominal = is_word & (shares[:, _NOMINAL].sum(axis=1) >= LEAST_NOMINAL)
    nominal = list(compress(words, is_nominal))
    edits = dict(zip(nominal, _edits(lang, text, names, nominal, zipf), strict=True))
    keyness = meanings.keyness(parts) * is_nominal[:, None]
    traits = np.column_stack(
        (
            np.array([zipf.get(word, UNLISTED_ZIPF) for word in words]) / 2 - 2,
            np.log(list(map(len, words))) - 1.5,
            is_word,
            4 * vectors.first[:, :VECTOR_WIDTH],
        )
    )

    # An entry for unlisted words is the mean of the rarer words that it would stand in for.
    members = defaultdict(list)
    for word in {
        *common[len(common) // 4 :],
        *rare,
        *(word for word in used if word not in listed),
    }:
        for name in set(entries.stand_ins(word, outlines)):
            members[name].append(row[word])
    groups = {name: own for name, own in members.items() if len(own) >= FEWEST_MEMBERS}
    groups |= dict.fromkeys(UNLISTED, members[entries.ANY_LETTERS])
    groups = {
        name: sorted(groups[name]) for name in sorted(groups) if name not in listed or name == "~"
    }
    groups[entries.NAME] = (is_word & (shares[:, _NOMINAL[1]] > 0.6)).nonzero()[0].tolist()
    kept = [row[word] for word in sorted({*listed, *bare.words} - groups.keys())]

    def with_groups(values: Floats, of_members: Floats) -> Floats:
        return np.concatenate(
            (values[kept], [of_members[own].mean(axis=0) for own in groups.values()])
        )

    own_edits = [edits.get(words[at], NO_EDIT) for at in kept]
    for name, own in groups.items():
        usual = Counter(edits[words[at]] for at in own if is_nominal[at])
        shown = (edit for edit, _ in usual.most_common() if _shows(name, edit))
        own_edits.append(next(shown, NO_EDIT))
    table, edit = _edit_table(own_edits)
    is_capital = with_groups(shares, shares)[:, _CAPITAL] > 0.7
    is_attested = with_groups(uses, 0 * uses) > FEWEST_USES
    lexicon = replace(
        bare,
        words=[*(words[at] for at in kept), *groups],
        levels=255 * np.column_stack((is_capital, is_attested)).astype(np.uint8),
        meanings=quantized(meanings.rounded(with_groups(keyness, keyness))),
        edits=table,
        edit=edit,
    )
    return Listing(
        lexicon,
        with_groups(counts, 0 * counts),
        with_groups(guesses, guesses),
        with_groups(uses, 0 * uses),
        with_groups(traits, 0 * traits),
    )


def _outlines(lang: str) -> Outlines:
    if lang in (*INFLECT_AT_FRONT, *DERIVE_AT_FRONT):
        return BY_BOTH_ENDS
    return BY_LAST_CHARACTERS if lang in UNINFLECTED else BY_ENDING


def _variants(lang: str) -> tuple[str, str]:
    """wordfreq lists Chinese in simplified characters alone."""
    if lang != "zh":
        return "", ""
    from wordfreq.chinese import SIMPLIFIED_MAP

    return "".join(map(chr, SIMPLIFIED_MAP)), "".join(SIMPLIFIED_MAP.values())


def _is_word(name: str) -> bool:
    return name[:1].isalpha() and not any(map(str.isdigit, name))


def _entry_names(text: Scanned, lang: str) -> list[str]:
    words, fold = text.words, folder_for(lang)
    forms, first, of_piece = np.unique(words.form, return_index=True, return_inverse=True)
    names = []
    for form, kind in zip(forms.tolist(), words.facts["kind"][first].tolist(), strict=True):
        spelt = fold(with_plain_marks(words.texts[form])).split()
        if kind == Kind.NUMBER or (is_content_or_stop(kind) and not (spelt and _is_word(spelt[0]))):
            names.append(entries.NUMBER)
        else:
            names.append(spelt[0] if is_content_or_stop(kind) else words.spellings[form])
    return [names[at] for at in of_piece.tolist()]


def _edits(
    lang: str, text: Scanned, names: list[str], words: list[str], zipf: dict[str, float]
) -> list[Edit]:
    fold = folder_for(lang)
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for name, token in zip(names, text.tokens, strict=True):
        is_whole_token = lang in INFLECT_AT_FRONT or fold(token.written) == name
        if is_whole_token and _is_word(name) and "-" not in name and (lemma := _lemma(token, lang)):
            # A noun's reading wins over a name's or an adjective's.
            votes[name][fold(lemma)] += 3 if token.tag == "NOUN" else 1
    lemmas = _listed_lemmas(lang, words) | {
        name: own.most_common(1)[0][0] for name, own in votes.items()
    }
    if all(name == lemma for name, lemma in lemmas.items()) or lang == "zh":
        return [NO_EDIT] * len(words)
    lemmatizer = Lemmatizer(lemmas, zipf, lang in INFLECT_AT_FRONT)
    return lemmatizer.edits(words)


def _listed_lemmas(lang: str, words: list[str]) -> dict[str, str]:
    if lang not in LISTS_NOUNS:
        return {}
    listed = spacy_lookup(lang, "lemma_lookup_adj") | spacy_lookup(lang, "lemma_lookup_noun")
    return {word: listed[word].lower() for word in words if listed.get(word, "").isalpha()}


def _lemma(token: Token, lang: str) -> str | None:
    """What a noun or an adjective should have as its key, if the treebank says."""
    features = token.features
    if not (token.is_noun or token.tag == "ADJ") or features.get("Degree", "Pos") != "Pos":
        return None
    is_plural = features.get("Number") == "Plur"
    # Some treebanks undo derivation too, so a word in its dictionary form is taken as it is.
    is_bare_noun = token.is_noun and features.items() - {("Person", "3")} == _BARE_NOUN
    is_bare = is_bare_noun or (lang in BARE_ADJECTIVES and token.tag == "ADJ")
    if lang in UNINFLECTED or is_bare or (lang in ONLY_PLURALS and not is_plural):
        return token.form
    is_of_a_verb = not {"VerbForm", "Aspect"}.isdisjoint(features)
    is_feminine_adjective = token.tag == "ADJ" and features.get("Gender") == "Fem"
    if token.lemma == "_" or is_of_a_verb or (lang in ONLY_PLURALS and is_feminine_adjective):
        return None
    lemma = unicodedata.normalize("NFC", _COMPOUND_MARKS.sub("", token.lemma))
    return lemma if _is_word(lemma) and not re.search(r"[\s|-]", lemma) else None


def _shows(stand_in: str, edit: Edit) -> bool:
    """Whether an entry for unlisted words shows all the letters that the edit cuts."""
    front, _, back = stand_in.partition(entries.ANY_LETTERS)
    return front.startswith(edit.front) and back.endswith(edit.back)


def _edit_table(edits: list[Edit]) -> tuple[tuple[tuple[int, int, str], ...], Ints]:
    """The edits from the commonest down, with none as the first, and the number of each word's."""
    cuts = [(len(edit.front), len(edit.back), edit.ending) for edit in edits]
    table = tuple(dict.fromkeys([(0, 0, ""), *(cut for cut, _ in Counter(cuts).most_common())]))
    number = {cut: at for at, cut in enumerate(table)}
    return table, np.array([number[cut] for cut in cuts], np.min_scalar_type(len(table)))
