"""Rebuilds the shipped English lexicon and tagger from en_core_web_md's tags on training text."""

from pathlib import Path

import spacy

from spacy_keygames import storage
from spacy_keygames.evaluation.parses import parse_once
from spacy_keygames.network import export_weights
from spacy_keygames.training.lexicon import count_lexicon, tagger_agreement, train_tagger
from spacy_keygames.training.texts import TAGGED_CHARACTERS, texts_to_tag
from spacy_keygames.words import lexicon, reader, tags

if __name__ == "__main__":
    nlp = spacy.load("en_core_web_md", exclude=["ner"])

    def parsed(name: str, split: str) -> list[spacy.tokens.Doc]:
        return parse_once(nlp, texts_to_tag(Path("corpus"), name, split), Path("parses"), name)

    docs = [doc for name in TAGGED_CHARACTERS for doc in parsed(name, "train")]
    counted = count_lexicon(docs)
    lexicon.PATH.write_bytes(counted.to_bytes())
    print(f"Lexicon: {len(counted.words)} entries from {sum(map(len, docs))} tokens")

    lexicon.shipped_lexicon.cache_clear()
    reader.reader_for.cache_clear()
    # Most of the text is science, and most users' text is not.
    general = [doc for name in ("kpcrowd", "everyday") for doc in parsed(name, "train")]
    tagger = train_tagger(docs + 4 * general)
    tags.TAGGER_PATH.write_bytes(storage.pack("tagger", {"weights": export_weights(tagger)}))
    for name in ("inspec", "kpcrowd", "everyday"):
        agreement = tagger_agreement(tagger, parsed(name, "dev"))
        print(f"Tagger: agrees on {agreement:.1%} of the content words in {name} dev")
