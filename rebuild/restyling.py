"""Rewrites labelled sentences as headlines, orders, speech and the like, and keeps their labels."""

import random

from spacy.lang.en.stop_words import STOP_WORDS

from spacy_keygames.words.kinds import Tag

from .marks import Sentence, Word

_ARTICLES = ("the", "a", "an")
_AUXILIARIES = ("is", "are", "was", "were", "has", "have", "had", "been")
HEADLINE_LENGTHS = (5, 12)


def lower_case(sentence: Sentence) -> Sentence:
    return [word._replace(text=word.text.lower()) for word in sentence]


def upper_case(sentence: Sentence) -> Sentence:
    return [word._replace(text=word.text.upper()) for word in sentence]


def title_case(sentence: Sentence) -> Sentence:
    return [
        word if len(word.text) < 5 and word.text in STOP_WORDS | {"'s"} else _capitalised(word)
        for word in sentence
    ]


def speech(sentence: Sentence) -> Sentence:
    """With no capitals and no marks between words."""
    spoken: Sentence = []
    for word in lower_case(sentence):
        if word.inside or any(map(str.isalnum, word.text)):
            spoken.append(word._replace(space=" " if word.space else ""))
        elif spoken:
            spoken[-1] = spoken[-1]._replace(space=" ")
    return spoken


def without_articles(sentence: Sentence) -> Sentence:
    kept = [word for word in sentence if word.inside or word.text.lower() not in _ARTICLES]
    return [_capitalised(word) for word in kept[:1]] + kept[1:]


def headline(sentence: Sentence) -> Sentence:
    """The opening of a sentence in the present tense, up to the end of a noun phrase."""
    words = [
        word._replace(text=word.in_headline or word.text)
        for word in without_articles(sentence)
        if word.text not in _AUXILIARIES and not word.text.isspace()
    ][: random.randint(*HEADLINE_LENGTHS)]
    while words and not (words[-1].inside and not words[-1].joins):
        words.pop()
    return ended(words, "\n")


def order(command: Sentence) -> Sentence:
    """A verb and its object, as a recipe or a manual would put them."""
    words = (
        without_articles(command)
        if random.random() < 0.8
        else [_capitalised(command[0]), *command[1:]]
    )
    while words and not any(map(str.isalnum, words[-1].text)):
        words.pop()
    return ended(words, random.choice((".", ".", "\n")))


def ended(words: Sentence, mark: str) -> Sentence:
    if not words:
        return []
    end = Word(mark, " " if mark == "." else "\n", 1 << Tag.OTHER, 0, 0, 0, 0)
    return [*words[:-1], words[-1]._replace(space="", joins=0), end]


def _capitalised(word: Word) -> Word:
    return word._replace(text=word.text[:1].upper() + word.text[1:])
