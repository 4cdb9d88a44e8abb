"""The `keyphrases` component, which `spacy train` can train when its ranker is the learned one."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

from spacy.language import Language
from spacy.training import Example
from thinc.api import Optimizer

from .component import KeyphraseComponent
from .network import Network
from .rankers.learned.ranker import LearnedRanker

if TYPE_CHECKING:
    from .training.trainer import Trainer


class TrainableKeyphraseComponent(KeyphraseComponent):
    is_trainable = True

    @cached_property
    def trainer(self) -> "Trainer":
        from .training.trainer import Trainer

        return Trainer(self.flow)

    @property
    def model(self) -> Network:
        return cast(LearnedRanker, self.flow.ranker).model_for(self.flow.lang).network

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        from_scratch: dict[str, Any] | None = None,
    ) -> None:
        """Starts from the weights that it has, unless `from_scratch` describes a new model."""
        self.trainer.initialize(get_examples(), from_scratch)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        losses[self.name] = losses.get(self.name, 0.0) + self.trainer.update(examples, drop)
        if sgd:
            self.finish_update(sgd)
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        self.model.finish_update(sgd)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "trainer"}
