"""RandomTree's options, which RandomForest shares."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from arffkit.dataset.dataset import Dataset
from arffkit.learners.base import Learner
from arffkit.learners.capabilities import labelled_rows
from arffkit.learners.model import Model
from arffkit.learners.options import Real, Whole, option, switch
from arffkit.learners.rules.zero_r import ZeroRModel
from arffkit.learners.shared import Shared

if TYPE_CHECKING:
    from arffkit.learners.trees.forest.growing import RandomTreeSettings


@dataclass(frozen=True)
class RandomTreeOptions(Learner):
    unsupported_flags: ClassVar[Sequence[tuple[str, str]]] = (("-N", "backfitting"),)

    max_features: int = option(
        "-K", 0, Whole(least=0, no_floats=True), "Attributes drawn at each node; 0 is log2(inputs) + 1."
    )
    min_leaf: float = option("-M", 1.0, Real(least=0), "A node with less than twice this weight is not split.")
    min_variance: float = option("-V", 0.001, Real(least=0), "For a numeric class only: it has no effect here.")
    random_state: int = option("-S", 1, Whole(none=1), "The seed of the random numbers.")
    max_depth: int = option("-depth", 0, Whole(least=0, none=0), "The depth limit; 0 is none.", always=False)
    allow_unclassified: bool = switch("-U", "Give no answer where no training row took the branch.")
    break_ties_randomly: bool = switch("-B", "Of attributes with equal gain, take the first drawn.")
    decimals: int = option("-num-decimal-places", 2, Whole(0, 20), "Decimals in the model's text.", always=False)

    def tree_settings(self) -> "RandomTreeSettings":
        from arffkit.learners.trees.forest.growing import RandomTreeSettings

        return RandomTreeSettings(self.max_features, self.min_leaf, self.max_depth, self.break_ties_randomly)


@dataclass(frozen=True)
class RandomTree(RandomTreeOptions):
    """One unpruned tree that looks at a few random attributes at each node."""

    weka_class = "weka.classifiers.trees.RandomTree"
    model_module = "arffkit.learners.trees.forest.growing"

    def default_grid(self) -> dict[str, tuple[object, ...]]:
        return {"max_depth": (1, 2, 3, 5, 10, 0), "max_features": (1, 2, 4, 8)}

    def _fit(self, data: Dataset, shared: Shared) -> Model:
        from arffkit.learners.trees.engine.ranking import shared_columns
        from arffkit.learners.trees.forest.growing import Grower
        from arffkit.learners.trees.forest.tree_model import RandomTreeModel

        rows = labelled_rows(data)
        if not data.inputs:
            return ZeroRModel(data, stand_in_for="RandomTree")
        grower = Grower(self.tree_settings(), data, shared_columns(data, shared))
        return RandomTreeModel(self, grower.grow(rows, data.weights[rows], self.random_state).tree, data.header())
