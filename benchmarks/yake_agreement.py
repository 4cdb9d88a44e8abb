"""How much of its top 10 our YAKE shares with the `yake` package, as differences are removed."""

import re

import numpy as np

from spacy_keygames import extract_many
from spacy_keygames.words.kinds import Kind
from spacy_keygames.words.scanner import default_scanner

from . import peers
from .common import TEST_SETS, publish, texts


def our_stop_words(sample: list[str]) -> set[str]:
    words = default_scanner("en").scan(sample)
    return {text.strip().lower() for text in words.texts[words.form[words.kind == Kind.STOP]]}


def as_we_read_it(text: str) -> str:
    """The text with our sentences and singulars, and nothing that the two would cut differently.

    The package takes any word under three letters for a stop word, so those become "the".
    """
    words = default_scanner("en").scan([text])
    pieces = []
    for index, (kind, row) in enumerate(zip(words.kind.tolist(), words.form.tolist(), strict=True)):
        spelt, key = words.texts[row].strip(), re.sub(r"[\W\d_]", "", words.keys[row])
        if kind == Kind.WORD and len(key) > 2:
            key = key.removesuffix("s") + "z" * key.endswith("s")
            word = key.upper() if spelt.isupper() else key.title() if spelt[0].isupper() else key
        else:
            word = (
                "."
                if kind == Kind.END
                else ","
                if kind > Kind.STOP
                else spelt
                if kind == Kind.STOP and spelt.isalpha()
                else "the"
            )
        pieces.append(word[0].upper() + word[1:] if words.opens_sentence[index] else word)
    return re.sub(r" ([.,])(?: [.,])*", r"\1", " ".join(pieces))


def shared(sample: list[str], peer: peers.OnText) -> str:
    ours = [{phrase.text.lower() for phrase in phrases} for phrases in extract_many(sample, "yake")]
    theirs = [{phrase.lower() for phrase in peer(text)} for text in sample]
    return (
        f"{np.mean([10 * len(a & b) / len(a) for a, b in zip(ours, theirs, strict=True) if a]):.1f}"
    )


if __name__ == "__main__":
    samples = {
        "inspec": texts("inspec")[:200],
        "duc": texts("duc")[:60],
        "semeval": texts("semeval")[:10],
    }
    rows: list[list[str]] = [
        ["as installed"],
        ["given our stop words"],
        ["and our words, singulars and sentences"],
        ["and neither drops near-duplicates"],
    ]
    for sample in samples.values():
        read = list(map(as_we_read_it, sample))
        stop_words = our_stop_words(sample)
        rows[0].append(shared(sample, peers.yake()))
        rows[1].append(shared(sample, peers.yake(stopwords=stop_words)))
        rows[2].append(shared(read, peers.yake(stopwords=stop_words)))
        rows[3].append(shared(read, peers.yake(stopwords=stop_words, dedup_lim=1.0)))
    publish(
        "yake agreement", ["the `yake` package", *(TEST_SETS[corpus] for corpus in samples)], rows
    )
