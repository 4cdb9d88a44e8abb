"""Adapts the default extractor to a user's own labelled documents."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from thinc.api import fix_random_seed
from tqdm import trange

from spacy_keygames.engine.methods import DEFAULT_METHOD
from spacy_keygames.engine.vocabulary import has_labels, synonyms_of
from spacy_keygames.files.labelled import labelled_from_rows, read_labelled
from spacy_keygames.files.writing import atomic_folder
from spacy_keygames.keyphrase import names_of
from spacy_keygames.pipeline.extractor import Extractor, own_component
from spacy_keygames.pipeline.loading import load_model, new_blank
from spacy_keygames.pipeline.router import check_language
from spacy_keygames.pipeline.trainable import TrainableKeyphraseComponent
from spacy_keygames.pipeline.trainer import Trainer
from spacy_keygames.rankers.learned.ranker import LearnedRanker
from spacy_keygames.rankers.protocols import Trainable
from spacy_keygames.scoring.labelled import LabelledText
from spacy_keygames.scoring.metrics import match
from spacy_keygames.scoring.overlap import near_copies
from spacy_keygames.util.batching import batches, length_of
from spacy_keygames.util.texts import check_text
from spacy_keygames.words.detection import common_language

# `train` and `spacy train` take their optimizer, batches and steps from this one file.
CONFIG = Path(__file__).with_name("adapt.cfg")
FEWEST_DOCUMENTS = 10
HELD_BACK_SHARE = 0.2
ENOUGH_HELD_BACK, MOST_HELD_BACK = 10, 300
# With many documents, training goes on past the config's steps for this many passes over them.
FEWEST_EPOCHS = 5
CHECKS = 12
CUTOFF = 10

Examples = str | Path | Iterable[Mapping[str, Any] | Sequence[Any] | LabelledText]


@dataclass(frozen=True)
class TrainingResult:
    trained_on: int
    held_back: int
    f1_before: float
    f1_after: float
    # The style that the kept model was trained in, if it was trained and has styles.
    style: str | None

    def __str__(self) -> str:
        scores = (
            f"Trained on {self.trained_on} documents. F1@{CUTOFF} on the {self.held_back} held "
            f"back: {100 * self.f1_before:.1f} before, {100 * self.f1_after:.1f} after."
        )
        if self.held_back < ENOUGH_HELD_BACK:
            scores += "\nWith so few documents, these figures are rough. Label 50 or more."
        if self.f1_after > self.f1_before:
            return scores + (f"\nIt was trained in the style '{self.style}'." if self.style else "")
        return (
            f"{scores}\nTraining did not help, so the model is unchanged. "
            "More documents, or more consistent labels, may."
        )


def train(
    examples: Examples,
    output: str | Path | None = None,
    *,
    lang: str | None = None,
    model: str | Path | None = None,
    seed: int = 0,
    **settings: Any,
) -> Language:
    """Adapts the default extractor to your labels, and prints its F1 before and after.

    A fifth of the documents are held back, and the model that scores best on them is kept.

    Args:
        examples: A JSONL, CSV or Excel file with the fields `text` and `keyphrases`; or dicts with
            those keys, or (text, keyphrases) pairs. At least ten must have keyphrases.
        output: The folder to save the pipeline in. It is replaced only if training finishes.
        lang: The language of the texts. The default is that of `model`, or of most of the texts.
        model: A trained or saved pipeline to start from, in place of a blank one.
        seed: Decides which documents are held back, and the order of the rest.
        **settings: Settings of the `keyphrases` factory, which are saved with the pipeline.
            With a `vocabulary`, it learns to choose among its labels.

    Returns:
        The pipeline. Its `meta["keyphrase_training"]` has the figures that were printed.

    Example:
        train("gold.jsonl", output="own")
        extract("Heat pumps outsold gas boilers.", model="own")
    """
    if output is not None:
        _refuse_other_folder(Path(output))
    if isinstance(examples, str | Path):
        documents = read_labelled(examples)
    else:
        documents = labelled_from_rows(examples)
    nlp, component = _pipeline(lang, model, settings, documents)
    result = _adapt(Extractor(nlp, None, {}), component.trainer, documents, seed)
    nlp.meta["keyphrase_training"] = vars(result)
    if output is not None:
        with atomic_folder(Path(output)) as folder:
            nlp.to_disk(folder)
    print(result)
    return nlp


def _pipeline(
    lang: str | None,
    model: str | Path | None,
    settings: dict[str, Any],
    documents: list[LabelledText],
) -> tuple[Language, TrainableKeyphraseComponent]:
    if model:
        nlp = load_model(model)
        check_language(nlp, lang)
    else:
        nlp = new_blank(common_language(lang, (document.text for document in documents))[0])
    component = own_component(nlp)
    if component and settings:
        raise ValueError(f"The model has its own settings, so leave out {', '.join(settings)}.")
    if component is None:
        if has_labels(settings.get("vocabulary")):
            # As pairs, since spaCy would take the label "@home" for the name of a registry.
            settings = settings | {"vocabulary": list(synonyms_of(settings["vocabulary"]).items())}
        nlp.add_pipe(DEFAULT_METHOD, config=settings)
        component = own_component(nlp)
    if not isinstance(component, TrainableKeyphraseComponent):
        raise ValueError("That ranker cannot be trained. The default one, 'learned', can.")
    return nlp, component


def _refuse_other_folder(output: Path) -> None:
    is_free = not output.exists() or (output.is_dir() and not any(output.iterdir()))
    if not (is_free or all((output / name).is_file() for name in ("config.cfg", "meta.json"))):
        raise ValueError(f"The output {output} exists and is not a saved pipeline. Choose another.")


def _split(
    documents: list[LabelledText], rng: random.Random
) -> tuple[list[LabelledText], list[LabelledText]]:
    """The documents to train on and those held back. Near copies stay on one side."""
    groups = near_copies([doc for doc in documents if doc.keyphrases and doc.text.strip()])
    if len(groups) < FEWEST_DOCUMENTS:
        raise ValueError(
            f"Training needs at least {FEWEST_DOCUMENTS} different documents with keyphrases, "
            f"and there are {len(groups)}."
        )
    rng.shuffle(groups)
    held_back = min(round(HELD_BACK_SHARE * len(groups)), MOST_HELD_BACK)
    return (
        [doc for group in groups[held_back:] for doc in group],
        [group[0] for group in groups[:held_back]],
    )


def _adapt(
    extractor: Extractor, trainer: Trainer, documents: list[LabelledText], seed: int
) -> TrainingResult:
    rng = random.Random(seed)
    fix_random_seed(seed)
    training, held_back = _split(documents, rng)
    flow, ranker = trainer.flow, trainer.ranker
    dev = [flow.candidates(batch) for batch in batches(_inputs(extractor, held_back), length_of)]

    def f1() -> float:
        found = (phrases for batch in dev for phrases in flow.keyphrases(batch))
        lists = [names_of(phrases, flow.has_labels) for phrases in found]
        return match(lists, held_back, flow.lang).micro(CUTOFF).f1

    before = best = f1()
    best_weights = ranker.to_bytes()
    samples = trainer.start(list(zip(_inputs(extractor, training), training, strict=True)))
    for _ in _train_in_stages(ranker, samples, rng):
        score = f1()
        # Few documents give many ties, and the later model has learned more.
        if score >= best and score > before:
            best, best_weights = score, ranker.to_bytes()
    ranker.from_bytes(best_weights)
    style = ranker.trained_style if isinstance(ranker, LearnedRanker) else None
    return TrainingResult(len(training), len(held_back), before, best, style)


def _inputs(extractor: Extractor, documents: list[LabelledText]) -> list[Any]:
    texts = [check_text(document.text, extractor.limit) for document in documents]
    return extractor.annotate(texts) if extractor.needs_docs else texts


def _train_in_stages(ranker: Trainable, samples: list[Any], rng: random.Random) -> Iterator[None]:
    """Pauses after each stage, so that the caller can check the model."""
    recipe = spacy.util.load_config(CONFIG, interpolate=True)["training"]
    size = min(recipe["batcher"]["size"], len(samples))
    steps = max(recipe["max_steps"], FEWEST_EPOCHS * len(samples) // size)
    optimizer = spacy.registry.resolve({"optimizer": recipe["optimizer"]})["optimizer"]
    for step in trange(1, steps + 1, desc="Training", unit="step", disable=None, leave=False):
        ranker.update(rng.sample(samples, size), recipe["dropout"])
        ranker.finish_update(optimizer)
        optimizer.step_schedules()
        if step % (steps // CHECKS) == 0:
            yield
