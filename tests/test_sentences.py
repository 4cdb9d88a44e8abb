import pytest
import spacy

from spacy_keygames import Keyphrase, key_sentences

TEXT = "Heat pumps are here. It rained. Heat pumps beat gas boilers. Gas boilers stay. “Solar panels help.”"


@pytest.mark.parametrize("pipes", [[], ["sentencizer"]])
def test_sentences_cover_the_most_and_keep_their_order(pipes):
    nlp = spacy.blank("en")
    for name in [*pipes, "keyphrases"]:
        nlp.add_pipe(name)
    doc = nlp(TEXT)
    doc._.keyphrases = [
        Keyphrase("Heat pumps", 0.9, "heat pump", ((0, 10), (32, 42))),
        Keyphrase("gas boilers", 0.8, "gas boiler", ((48, 59), (61, 72))),
        Keyphrase("Solar panels", 0.3, "solar panel", ((80, 92),)),
    ]
    assert [span.text.strip(" “”") for span in key_sentences(doc, 2)] == [
        "Heat pumps beat gas boilers.",
        "Solar panels help.",
    ]
    assert len(key_sentences(doc, 10)) == 4


def test_a_doc_needs_keyphrases_first():
    nlp = spacy.blank("en")
    with pytest.raises(ValueError, match="no keyphrases yet"):
        key_sentences(nlp(TEXT), 1)
    nlp.add_pipe("keyphrases")
    assert key_sentences(nlp(""), 3) == []
