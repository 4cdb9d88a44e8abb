"""Evaluates methods, saved pipelines and other systems' predictions on one corpus."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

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


def evaluate(
    data: str | Path | Sequence[LabelledText],
    methods: Sequence[str] | Mapping[str, dict[str, Any]] = (),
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
    """Scores each system on `data`: a built-in corpus's name, or a JSONL file.

    `methods` are names, or map a label to settings that may include `method`; they run on
    `model`, or on a blank pipeline. `settings` are those of `Scoring`, and any for every method.
    """
    scoring = Scoring(
        **{f.name: settings.pop(f.name) for f in fields(Scoring) if f.name in settings}
    )
    settings.setdefault("top_n", max(scoring.k))
    methods = (
        [methods]
        if isinstance(methods, str)
        else methods or ([] if pipelines or predictions else [DEFAULT_METHOD])
    )
    optional(one_of(*methods, *map(str, [*pipelines, *predictions]))).check("against", against)
    cache = Path(cache).expanduser()
    problems: list[Problem] = []
    documents = _documents(data, split, cache, mirror, problems)
    saved = {str(path): load_model(path) for path in pipelines}
    nlp = load_model(model) if model else None
    languages = [pipeline.lang for pipeline in (nlp, *saved.values()) if pipeline]
    if not named_language(lang):
        lang = CORPORA[str(data)].lang if _is_built_in(data) else next(iter(languages), None)
    lang, _ = common_language(lang, (document.text for document in documents))

    bench = Bench(documents, nlp or blank(lang), cache / "parses")
    own_settings = methods if isinstance(methods, Mapping) else {name: {} for name in methods}
    runs = {
        name: bench.run(**{"method": name, **settings, **own}) for name, own in own_settings.items()
    }
    for name, pipeline in saved.items():
        if own_component(pipeline) is None:
            raise ValueError(
                f"The pipeline '{name}' has no keyphrase component. Pass it as the model."
            )
        runs[name] = Bench(documents, pipeline, cache / "parses").run(None, top_n=settings["top_n"])
    for path in predictions:
        runs[str(path)] = Run(read_predictions(path, documents, problems))
    return score_runs(runs, documents, lang, scoring, against, problems)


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
