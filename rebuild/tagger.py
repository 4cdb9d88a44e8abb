"""Counts the English lexicon and trains the tagger, both from a trained pipeline's tags."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import spacy
from spacy import attrs
from spacy.strings import get_string_id
from spacy.tokens import Doc
from thinc.api import Adam, fix_random_seed
from tqdm import trange

from spacy_keygames.evaluation.parses import parse_once
from spacy_keygames.util import storage
from spacy_keygames.util.arrays import Floats, Ints, shifted
from spacy_keygames.util.network import Network, build_network, export_weights
from spacy_keygames.words import lexicon, tags
from spacy_keygames.words.batch import Words
from spacy_keygames.words.characters import plain
from spacy_keygames.words.kinds import (
    Flag,
    Kind,
    Tag,
    is_content_or_stop,
)
from spacy_keygames.words.resources import shipped_path, shipped_resources
from spacy_keygames.words.scanner import default_scanner

from .texts import TAGGED_CHARACTERS, texts_to_tag

# The classes that tell most about a neighbour, as Penn Treebank tags.
PENN_CLASSES = (
    "NN FW XX|NNS|NNP NNPS|JJ JJR JJS AFX|VBG|VBN|VBD|VBZ|VB VBP|MD|RB RBR RBS RP|DT PDT PRP$ WP$"
    "|IN|TO|CC|PRP EX|WDT WP WRB|CD|POS|,|."
).split("|")
OTHER, BE, HAVE, MODIFIER = range(len(PENN_CLASSES), len(PENN_CLASSES) + 4)
CLASSES = MODIFIER + 1
_AUXILIARIES = {
    **dict.fromkeys(("is", "are", "was", "were", "be", "been", "being", "am"), BE),
    **dict.fromkeys(("has", "have", "had", "having"), HAVE),
}
# The target of a piece that is no content word.
UNTAGGED = Tag.COUNT
FEWEST_USES = 3
FEWEST_ENDING_WORDS = 8
RARE_USES = 10
HIDDEN_WIDTH = 48
# A lexicon row holds the classes, then how often the word is capitalised and how well attested.
# Its values are rounded to this many steps, which compress well.
LEVELS = 31
# A word is fully attested when the logarithm of its uses reaches this.
FULL_LOG_USES = 10
# In training, the share of even the commonest words that are hidden, and of texts that lose case.
HIDDEN_SHARE = 0.03
UNCASED_SHARE = 0.15


def _scanned(docs: Sequence[Doc]) -> Iterator[Words]:
    for first in range(0, len(docs), 50):
        batch = docs[first : first + 50]
        scanner = default_scanner("en")
        yield scanner.scan(batch, join_designators=False)


def _entry_names(words: Words) -> list[str]:
    stand_ins = {Kind.NUMBER: lexicon.NUMBER, Kind.END: ".", Kind.NOISE: lexicon.NOISE}
    return [
        stand_ins.get(kind) or plain(words.texts[row].strip()) or "|"
        for row, kind in zip(words.form.tolist(), words.kind.tolist(), strict=True)
    ]


def _classes(words: Words, names: list[str]) -> Ints:
    assert words.tokens is not None
    class_of = {
        get_string_id(tag): index
        for index, group in enumerate(PENN_CLASSES)
        for tag in group.split()
    }
    penn = words.tokens.attribute(attrs.TAG).tolist()
    classes = np.array(
        [
            _AUXILIARIES.get(name, class_of.get(tag, OTHER))
            for name, tag in zip(names, penn, strict=True)
        ]
    )
    classes[words.tag == Tag.MODIFIER] = MODIFIER
    classes[words.kind == Kind.END] = class_of[get_string_id(".")]
    return classes


def count_lexicon(docs: Sequence[Doc]) -> lexicon.Lexicon:
    # For each word: uses in each class, then capitalised uses and all uses in mid-sentence.
    counts: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(CLASSES + 2))
    for words in _scanned(docs):
        names = _entry_names(words)
        inside = is_content_or_stop(shifted(words.kind, -1)).tolist()
        columns = (_classes(words, names).tolist(), inside, words.has(Flag.CASE).tolist())
        for name, tag, is_inside, capital in zip(names, *columns, strict=True):
            row = counts[name]
            row[tag] += 1
            row[-2] += is_inside and capital
            row[-1] += is_inside
    rows = _ending_rows(counts)
    rows[lexicon.MARK] = np.eye(CLASSES + 2)[OTHER]
    for name, row in counts.items():
        uses = row[:CLASSES].sum()
        if uses >= FEWEST_USES and "\n" not in name and name not in rows:
            prior = next(rows[ending] for ending in lexicon.endings(name) if ending in rows)
            shares = (row[:CLASSES] + prior[:CLASSES]) / (uses + 1)
            capitalised = (row[-2] + prior[-2]) / (row[-1] + 1)
            rows[name] = np.append(shares, [capitalised, min(np.log(uses) / FULL_LOG_USES, 1)])
    names = sorted(rows)
    traits = np.array([rows[name] for name in names])
    # Roots spend the bytes on small shares, where a second reading of a word shows.
    traits[:, :CLASSES] **= 0.5
    return lexicon.Lexicon(names, (np.rint(traits * LEVELS) * 255 / LEVELS).astype(np.uint8))


def _ending_rows(counts: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """An unlisted word behaves as the rare words with its ending do."""
    members = defaultdict(list)
    for name, row in counts.items():
        uses = row[:CLASSES].sum()
        if uses <= RARE_USES and name[0].isalnum():
            shares = np.append(row[:CLASSES] / uses, [(row[-2] + 0.1) / (row[-1] + 0.3), 0])
            for ending in set(lexicon.endings(name)):
                members[ending].append(shares)
            if shares[PENN_CLASSES.index("NNP NNPS")] > 0.5:
                members[lexicon.NAME].append(shares)
    return {
        ending: np.mean(rows, axis=0)
        for ending, rows in members.items()
        if len(rows) >= FEWEST_ENDING_WORDS or ending in ("~", "~-")
    }


def tagger_examples(
    docs: Sequence[Doc], rng: np.random.Generator | None = None
) -> tuple[Floats, Ints]:
    """Every piece's traits and tag. With `rng`, some case and some rare words are hidden."""
    listed = shipped_resources("en").load("lexicon", lexicon.Lexicon.from_bytes)
    unlisted = np.array([listed.ending_entry(word) for word in listed.words])
    traits, targets = [], []
    for words in _scanned(docs):
        targets.append(np.where(words.is_content, words.tag, UNTAGGED))
        if rng is not None:
            entry = words.facts["entry"]
            uses = np.exp(FULL_LOG_USES * listed.traits[entry, -1])
            hidden = words.is_content & (rng.random(len(words)) < HIDDEN_SHARE + 2 / (2 + uses))
            entry[hidden] = unlisted[entry[hidden]]
            words.flags[(rng.random(words.n_docs) < UNCASED_SHARE)[words.doc]] &= ~Flag.CASE
        traits.append(words.traits)
    return np.concatenate(traits), np.concatenate(targets)


def train_tagger(docs: Sequence[Doc], steps: int = 60_000) -> Network:
    fix_random_seed(0)
    rng = np.random.default_rng(0)
    traits, targets = tagger_examples(docs, rng)
    windows = tags.in_context(traits)
    tagged = (targets != UNTAGGED).nonzero()[0]
    model = build_network([windows.shape[1], HIDDEN_WIDTH, Tag.COUNT]).initialize()
    optimizer = Adam()
    for step in trange(steps, desc="Training the tagger", disable=None):
        optimizer.learn_rate = 0.005 * (1 - step / steps)
        batch = rng.choice(tagged, 512)
        logits, backprop = model.begin_update(windows[batch])
        gradient = tags.softmax(logits)
        gradient[np.arange(len(batch)), targets[batch]] -= 1
        backprop(gradient / len(batch))
        model.finish_update(optimizer)
    return model


def tagger_agreement(model: Network, docs: Sequence[Doc]) -> float:
    """The share of content words that get the pipeline's tag."""
    traits, targets = tagger_examples(docs)
    content = targets != UNTAGGED
    guesses = model.predict(tags.in_context(traits)[content]).argmax(axis=1)
    return float((guesses == targets[content]).mean())


if __name__ == "__main__":
    nlp = spacy.load("en_core_web_md", exclude=["ner"])

    def parsed(name: str, split: str) -> list[spacy.tokens.Doc]:
        return parse_once(nlp, texts_to_tag(Path("corpus"), name, split), Path("parses"), name)

    docs = [doc for name in TAGGED_CHARACTERS for doc in parsed(name, "train")]
    counted = count_lexicon(docs)
    shipped_path("en", "lexicon").write_bytes(counted.to_bytes())
    print(f"Lexicon: {len(counted.words)} entries from {sum(map(len, docs))} tokens")

    shipped_resources.cache_clear()
    # Most of the text is science, and most users' text is not.
    general = [doc for name in ("kpcrowd", "everyday") for doc in parsed(name, "train")]
    tagger = train_tagger(docs + 4 * general)
    shipped_path("en", "tagger").write_bytes(
        storage.pack("tagger", {"weights": export_weights(tagger)})
    )
    for name in ("inspec", "kpcrowd", "everyday"):
        agreement = tagger_agreement(tagger, parsed(name, "dev"))
        print(f"Tagger: agrees on {agreement:.1%} of the content words in {name} dev")
