"""J48's options."""

from dataclasses import dataclass

from arffkit.dataset.dataset import Dataset
from arffkit.errors import OptionError
from arffkit.learners.base import Learner
from arffkit.learners.model import Model
from arffkit.learners.options import Real, Whole, option, switch
from arffkit.learners.shared import Shared


@dataclass(frozen=True)
class J48(Learner):
    """The C4.5 decision tree: gain ratio, a branch for each label, and pessimistic pruning."""

    weka_class = "weka.classifiers.trees.J48"
    model_module = "arffkit.learners.trees.j48.model"
    inert_flags = (("-L", 0),)
    unsupported_flags = (
        ("-R", "reduced-error pruning"),
        ("-N", "folds for reduced-error pruning"),
        ("-Q", "seed for reduced-error pruning"),
    )

    collapse: bool = switch("-O", "Drop subtrees that do not lower the training error.", default=True)
    unpruned: bool = switch("-U", "Do not prune.")
    subtree_raising: bool = switch("-S", "Let pruning replace a node by its largest branch.", default=True)
    binary_splits: bool = switch("-B", "Test one label against the rest, not a branch for each.")
    laplace: bool = switch("-A", "Smooth the probabilities by adding 1 to each class.")
    mdl_correction: bool = switch("-J", "Charge a numeric test for the number of cuts tried.", default=True)
    actual_thresholds: bool = switch(
        "-doNotMakeSplitPointActualValue", "Move thresholds from midpoints to values in the data.", default=True
    )
    confidence: float = option("-C", 0.25, Real(above=0, below=1, single=True), "Lower values prune more.")
    min_leaf: int = option("-M", 2, Whole(least=1), "The least weight in two branches of a test.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.unpruned and (self.confidence != J48.confidence or not self.subtree_raising):
            raise OptionError(
                "J48: confidence (-C) and subtree_raising (-S) steer pruning, so they cannot be set "
                "with unpruned (-U). Leave out one or the other."
            )

    def shown_options(self) -> list[str]:
        return [name for name in super().shown_options() if not (self.unpruned and name == "confidence")]

    def default_grid(self) -> dict[str, tuple[object, ...]]:
        pruning = {} if self.unpruned else {"confidence": (0.01, 0.05, 0.1, 0.25, 0.5)}
        return {**pruning, "min_leaf": (1, 2, 5, 10, 20)}

    def _fit(self, data: Dataset, shared: Shared) -> Model:
        from arffkit.learners.trees.engine.ranking import shared_columns
        from arffkit.learners.trees.j48.model import fit_j48

        return fit_j48(self, data, shared_columns(data, shared))
