"""The spaCy factories of spacy-keygames.

spaCy imports this module in every program of the environment. So it only declares the factories,
and leaves the package unimported until one of them is used.

Every factory takes these settings, which docs/settings.md describes in full:

    top_n: The length of the list, or None for every ranked phrase.
    min_score: Drop the phrases that score less.
    style: "phrases", "keywords" or "tags", for a ranker that has styles.
    min_words, max_words: Rank only the phrases of at least, and at most, this many words.
    diversity: From 0 to 1, how much a phrase loses for repeating a better one's words.
    exclude, exclude_words, exclude_ents: The phrases, words and entity labels to drop.
    vocabulary: Return only these phrases; or, from a mapping, only these labels, under any synonym.
    boost: Favour the phrases that are near these terms.
    spans_key: Also write the occurrences and their scores to this span group.
    extension: The attribute of `Doc._` that gets the list.
    overwrite: Whether to replace a list that an earlier component has put there.
    scorer: The function that scores the component in `spacy evaluate` and `spacy train`.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import catalogue
import spacy
from spacy.language import Language
from spacy.pipeline import Pipe

Factory = TypeVar("Factory", bound=Callable[..., Pipe])
Phrases = Sequence[str] | None
# Phrases; or labels with their synonyms, as a mapping or as pairs.
Vocabulary = Sequence[Any] | Mapping[str, Any] | None
Function = Callable[..., Any] | None
# A registered part, by its short name or as a registry block.
Part = str | Callable[..., Any] | None

for _name in (
    "keyphrase_candidates",
    "keyphrase_rankers",
    "keyphrase_readers",
    "keyphrase_vectors",
):
    setattr(spacy.registry, _name, catalogue.Registry(("spacy", _name), entry_points=True))


def _factory(name: str) -> Callable[[Factory], Factory]:
    def register(make: Factory) -> Factory:
        # A program's own component of the same name stays.
        if not Language.has_factory(name):
            Language.factory(
                name,
                default_config={"scorer": {"@scorers": "spacy_keygames.scorer.v1"}},
                assigns=["doc._.keyphrases"],
                default_score_weights={"keyphrases_f": 1, "keyphrases_p": 0, "keyphrases_r": 0},
                func=make,
            )
        return make

    return register


def _component(method: str, **settings: Any) -> Pipe:
    from spacy_keygames.pipeline.building import make_component

    return make_component(method, **settings)


@_factory("keyphrases")
def make_keyphrases(
    nlp: Language,
    name: str,
    ranker: Part = "learned",
    candidates: Part = None,
    top_n: int | None = 10,
    min_score: float = 0.0,
    style: str | None = None,
    min_words: int = 1,
    max_words: int | None = None,
    diversity: float = 0.0,
    exclude: Phrases = None,
    exclude_words: Phrases = None,
    exclude_ents: Phrases = None,
    vocabulary: Vocabulary = None,
    boost: Phrases = None,
    spans_key: str | None = None,
    extension: str = "keyphrases",
    overwrite: bool = True,
    scorer: Function = None,
) -> Pipe:
    """The default extractor, or any registered ranker.

    Args:
        ranker: A short name such as "textrank", or a registry block with that ranker's settings.
        candidates: The phrases to rank. By default, the ranker chooses.

    Example:
        nlp.add_pipe("keyphrases", config={"top_n": 5})
    """
    return _component("keyphrases", **locals())


@_factory("keygames")
def make_keygames(
    nlp: Language,
    name: str,
    candidates: Part = None,
    iterations: int = 50,
    position_weight: float = 0.7,
    centre: bool = True,
    theme: str = "title",
    keys_only: bool = False,
    vectors: Part = "pipeline",
    top_n: int | None = 10,
    min_score: float = 0.0,
    style: str | None = None,
    min_words: int = 1,
    max_words: int | None = None,
    diversity: float = 0.0,
    exclude: Phrases = None,
    exclude_words: Phrases = None,
    exclude_ents: Phrases = None,
    vocabulary: Vocabulary = None,
    boost: Phrases = None,
    spans_key: str | None = None,
    extension: str = "keyphrases",
    overwrite: bool = True,
    scorer: Function = None,
) -> Pipe:
    """KeyGames (Saxena, Mangal and Jain 2020), which is unsupervised.

    Args:
        candidates: The phrases that play. By default, they are cleaned noun chunks.
        iterations: The number of rounds.
        position_weight: How much a phrase's places count, against its nearness to the theme.
        centre: Whether to move the median confidence to 0.5.
        theme: Take the theme from the "title" or from the whole "document".
        keys_only: Return only the players that end as keys.
        vectors: "pipeline", "shipped" or a registry block.

    Example:
        nlp.add_pipe("keygames", config={"theme": "document"})
    """
    return _component("keygames", **locals())


@_factory("keygames_plus")
def make_keygames_plus(
    nlp: Language,
    name: str,
    candidates: Part = None,
    iterations: int = 50,
    position_weight: float = 0.7,
    centre: bool = True,
    theme: str = "title",
    keys_only: bool = False,
    vectors: Part = "pipeline",
    max_players: int = 60,
    min_fuzzy: float = 0.75,
    penalise: str = "later",
    top_n: int | None = 10,
    min_score: float = 0.0,
    style: str | None = None,
    min_words: int = 1,
    max_words: int | None = None,
    diversity: float = 0.0,
    exclude: Phrases = None,
    exclude_words: Phrases = None,
    exclude_ents: Phrases = None,
    vocabulary: Vocabulary = None,
    boost: Phrases = None,
    spans_key: str | None = None,
    extension: str = "keyphrases",
    overwrite: bool = True,
    scorer: Function = None,
) -> Pipe:
    """KeyGames with payoffs that hold back lookalikes. It takes the settings of `keygames` too.

    Args:
        max_players: How many of the most confident candidates play.
        min_fuzzy: Phrases that match by less than this do not count as alike.
        penalise: Of two phrases that are alike, hold back the "later" or "both".

    Example:
        nlp.add_pipe("keygames_plus", config={"max_players": 100})
    """
    return _component("keygames_plus", **locals())


@_factory("sgrank")
def make_sgrank(
    nlp: Language,
    name: str,
    candidates: Part = None,
    frequencies: str | None = None,
    shortlist: int = 100,
    cutoff_position: int = 3000,
    window: int = 1500,
    damping: float = 0.85,
    position_factor: Function = None,
    length_factor: Function = None,
    edge_weight: Function = None,
    average_edges: bool = True,
    top_n: int | None = 10,
    min_score: float = 0.0,
    style: str | None = None,
    min_words: int = 1,
    max_words: int | None = None,
    diversity: float = 0.0,
    exclude: Phrases = None,
    exclude_words: Phrases = None,
    exclude_ents: Phrases = None,
    vocabulary: Vocabulary = None,
    boost: Phrases = None,
    spans_key: str | None = None,
    extension: str = "keyphrases",
    overwrite: bool = True,
    scorer: Function = None,
) -> Pipe:
    """SGRank (Danesh, Sumner and Martin 2015), which is unsupervised and suits long documents.

    Args:
        candidates: The phrases to rank. By default, they are n-grams of nouns and adjectives.
        frequencies: A file from `keygames fit`, to use in place of the shipped table.
        shortlist: How many candidates enter the graph.
        cutoff_position: A phrase that first occurs after this many words gets no weight.
        window: Occurrences that are this many words apart share no edge.
        damping: PageRank's damping factor.
        position_factor, length_factor, edge_weight: Functions to use in place of the paper's.
        average_edges: Whether an edge is the mean over pairs of occurrences, or their sum.

    Example:
        nlp.add_pipe("sgrank", config={"frequencies": "papers.df"})
    """
    return _component("sgrank", **locals())


@_factory("pke_candidates")
def make_pke_candidates(
    nlp: Language,
    name: str,
    candidates_key: str = "candidates",
    single_words: str = "rare",
    drop_generic: bool = True,
    within_chunks: bool = False,
    max_length: int = 6,
    top_n: int | None = 10,
    min_score: float = 0.0,
    style: str | None = None,
    min_words: int = 1,
    max_words: int | None = None,
    diversity: float = 0.0,
    exclude: Phrases = None,
    exclude_words: Phrases = None,
    exclude_ents: Phrases = None,
    vocabulary: Vocabulary = None,
    boost: Phrases = None,
    spans_key: str | None = None,
    extension: str = "keyphrases",
    overwrite: bool = False,
    scorer: Function = None,
) -> Pipe:
    """Writes every noun phrase to a span group, and ranks them unless the Doc has a list already.

    Args:
        candidates_key: The span group.
        single_words: Which nouns count alone: "names", "rare", "repeated" or "all".
        drop_generic: Whether to trim leading modifiers such as "various".
        within_chunks: Whether to keep only what lies in the parser's noun chunks.
        max_length: The most words that a phrase may have.

    Example:
        nlp.add_pipe("pke_candidates")
        nlp("Heat pumps outsold gas boilers.").spans["candidates"]
    """
    return _component("pke_candidates", **locals())
