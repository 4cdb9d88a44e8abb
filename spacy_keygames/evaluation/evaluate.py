"""Evaluates methods, saved pipelines and other systems' predictions on one corpus."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from spacy.language import Language

from spacy_keygames.engine.methods import DEFAULT_METHOD
from spacy_keygames.files.labelled import read_labelled, read_predictions
from spacy_keygames.files.problems import Problem
from spacy_keygames.pipeline.extractor import own_component
from spacy_keygames.pipeline.loading import blank, load_model
from spacy_keygames.scoring.labelled import LabelledText
from spacy_keygames.util.settings import one_of, optional
from spacy_keygames.words.detection import common_language
from spacy_keygames.words.languages import named_language

from .corpora import CORPORA
from .report import Report, Scoring, score_runs
from .runs import Bench, Run

DEFAULT_CACHE = "~/.cache/spacy-keygames"
Paths = Sequence[str | Path]
SettingsByName = Mapping[str, dict[str, Any]]


def evaluate(
    data: str | Path | Sequence[LabelledText],
    methods: Sequence[str] | SettingsByName = (),
    *,
    pipelines: Paths = (),
    predictions: Paths = (),
    model: str | Path | None = None,
    lang: str | None = None,
    split: str = "test",
    against: str | None = None,
    cache: str | Path = DEFAULT_CACHE,
    mirror: str = "",
    **settings: Any,
) -> Report:
    """Scores each system's keyphrases against the gold ones.

    Args:
        data: A file of labelled documents, or the name of a built-in corpus.
        methods: Names of methods; or a dict from names of your choice to settings, which may
            include `method`. If no system is named, the one that `extract` would run is scored.
        pipelines: Saved pipelines to score.
        predictions: Files of lists that another program made.
        model: The pipeline that the methods run on, in place of a blank one.
        lang: The language of the texts. The default is that of the corpus, of a pipeline, or of
            most of the texts.
        split: The part of a built-in corpus.
        against: The system with which each other one is compared by a t-test.
        cache: The folder for downloads and parses.
        mirror: A folder or URL that has the corpus's files.
        **settings: `k`, `by_document`, `padded`, `present_only` and `details`, which say how to
            score; and any settings for all the methods.

    Example:
        print(evaluate("gold.jsonl", ["keyphrases", "sgrank"], k=[5]).table())
    """
    scoring = Scoring(
        **{each.name: settings.pop(each.name) for each in fields(Scoring) if each.name in settings}
    )
    settings.setdefault("top_n", max(scoring.k))
    nlp = load_model(model) if model else None
    saved = {str(path): _saved_pipeline(path) for path in pipelines}
    named = _with_settings(methods) if methods or pipelines or predictions else _default(nlp)
    _check_names([*named, *saved, *dict.fromkeys(map(str, predictions))], against)

    cache = Path(cache).expanduser()
    problems: list[Problem] = []
    documents = _documents(data, split, cache, mirror, problems)
    languages = [pipeline.lang for pipeline in (nlp, *saved.values()) if pipeline]
    if not named_language(lang):
        lang = CORPORA[str(data)].lang if _is_built_in(data) else next(iter(languages), None)
    lang, _ = common_language(lang, (document.text for document in documents))

    bench = Bench(documents, nlp or blank(lang), cache / "parses")
    runs = {name: bench.run(**{"method": name, **settings, **own}) for name, own in named.items()}
    for name, pipeline in saved.items():
        runs[name] = Bench(documents, pipeline, cache / "parses").run(None, top_n=settings["top_n"])
    for path in predictions:
        runs[str(path)] = Run(read_predictions(path, documents, problems))
    return score_runs(runs, documents, lang, scoring, against, problems)


def _saved_pipeline(path: str | Path) -> Language:
    nlp = load_model(path)
    if own_component(nlp) is None:
        raise ValueError(f"The pipeline '{path}' has no keyphrase component. Pass it as the model.")
    return nlp


def _with_settings(methods: Sequence[str] | SettingsByName) -> SettingsByName:
    if isinstance(methods, Mapping):
        return methods
    return {name: {} for name in ([methods] if isinstance(methods, str) else methods or ())}


def _default(nlp: Language | None) -> SettingsByName:
    """The pipeline's own component, which runs if no method is named; or the default method."""
    component = own_component(nlp) if nlp else None
    return {component.name: {"method": None}} if component else {DEFAULT_METHOD: {}}


def _check_names(systems: list[str], against: str | None) -> None:
    for name in systems:
        if systems.count(name) > 1:
            raise ValueError(f"Two systems are named '{name}'. Write a path as './{name}'.")
    optional(one_of(*systems)).check("against", against)


def _is_built_in(data: object) -> bool:
    return isinstance(data, str) and data in CORPORA and not Path(data).is_file()


def _documents(
    data: str | Path | Sequence[LabelledText],
    split: str,
    cache: Path,
    mirror: str,
    problems: list[Problem],
) -> Sequence[LabelledText]:
    if not isinstance(data, str | Path):
        if not data or not all(isinstance(document, LabelledText) for document in data):
            raise ValueError("Give the labelled documents as a file, or name a built-in corpus.")
        return data
    if _is_built_in(data):
        splits = CORPORA[str(data)].load(cache / "assets", mirror)
        if split not in splits:
            raise ValueError(
                f"The corpus '{data}' has the splits {', '.join(splits)}, not {split!r}."
            )
        return splits[split]
    if not Path(data).is_file():
        raise ValueError(
            f"'{data}' is neither a file nor a built-in corpus ({', '.join(CORPORA)})."
        )
    documents = read_labelled(data, problems)
    if not documents:
        raise ValueError(
            f"{data} has no labelled documents. {problems[0] if problems else ''}".strip()
        )
    return documents
