"""The component that `spacy train` can train, which is the one whose ranker can learn."""

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import takewhile

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Optimizer

from spacy_keygames.rankers.protocols import Trainable
from spacy_keygames.scoring.labelled import LabelledText
from spacy_keygames.scoring.scorer import gold_of

from .component import KeyphraseComponent
from .trainer import Trainer


class TrainableKeyphraseComponent(KeyphraseComponent):
    @property
    def is_trainable(self) -> bool:
        return True

    @property
    def model(self) -> Trainable:
        """spaCy trains only a component that has one."""
        return self.trainer.ranker

    @cached_property
    def trainer(self) -> Trainer:
        return Trainer(self.flow)

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Readies the ranker for training, which starts from the weights that it has."""
        super().initialize(get_examples, nlp=nlp)
        labelled = self._labelled(get_examples())
        # `spacy assemble` initializes with an unlabelled Doc, and changes nothing.
        if not labelled:
            return
        # spaCy runs the annotating components before each update, but not before this.
        for pipe in self._annotators(nlp) if nlp else ():
            labelled = [(pipe(doc.copy()), gold) for doc, gold in labelled]
        self.trainer.start(labelled)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        samples = self.trainer.samples(self._labelled(examples))
        loss = self.model.update(samples, drop) if samples else 0.0
        losses[self.name] = losses.get(self.name, 0.0) + loss
        if sgd:
            self.finish_update(sgd)
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        self.model.finish_update(sgd)

    def _labelled(self, examples: Iterable[Example]) -> list[tuple[Doc, LabelledText]]:
        """It learns from the Docs as the pipeline has annotated them, and not from the gold's."""
        pairs = ((eg.predicted, gold_of(eg.reference, self.outputs.extension)) for eg in examples)
        return [(doc, gold) for doc, gold in pairs if gold]

    def _annotators(self, nlp: Language) -> list[Callable[[Doc], Doc]]:
        annotating = nlp.config["training"].get("annotating_components", ())
        earlier = takewhile(lambda named: named[1] is not self, nlp.pipeline)
        return [pipe for name, pipe in earlier if name in annotating]
