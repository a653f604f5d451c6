"""RandomForest's options."""

from dataclasses import dataclass

from arffkit.dataset.dataset import Dataset
from arffkit.learners.capabilities import labelled_rows
from arffkit.learners.model import Model
from arffkit.learners.options import Whole, option, switch
from arffkit.learners.rules.zero_r import ZeroRModel
from arffkit.learners.shared import Shared
from arffkit.learners.trees.forest.random_tree import RandomTreeOptions


@dataclass(frozen=True)
class RandomForest(RandomTreeOptions):
    """Random trees, each grown on its own sample of the rows, that vote with their probabilities."""

    weka_class = "weka.classifiers.trees.RandomForest"
    model_module = "arffkit.learners.trees.forest.forest_model"
    unsupported_flags = (
        *RandomTreeOptions.unsupported_flags,
        ("-store-out-of-bag-predictions", "stored out-of-bag predictions"),
        ("-output-out-of-bag-complexity-statistics", "entropy statistics"),
    )

    bag_percent: int = option("-P", 100, Whole(1, 100), "The size of each tree's sample, in percent of the rows.")
    oob_score: bool = switch("-O", "Score each training row with the trees that did not see it.")
    print_trees: bool = switch("-print", "Put every tree in the model's text.")
    importance: bool = switch("-attribute-importance", "Put the attributes' importance in the model's text.")
    n_estimators: int = option("-I", 100, Whole(least=1), "The number of trees.")
    slots: int = option("-num-slots", 1, Whole(least=0), "Weka's threads. It changes no result; --jobs sets ours.")

    def shown_options(self) -> list[str]:
        names, inherited = super().shown_options(), len(RandomTreeOptions.options())
        return names[inherited:] + names[:inherited]

    def default_grid(self) -> dict[str, tuple[object, ...]]:
        return {"n_estimators": (1, 3, 10, 30, 100), "max_features": (1, 2, 4, 8)}

    def _fit(self, data: Dataset, shared: Shared) -> Model:
        from arffkit.learners.trees.engine.ranking import shared_columns
        from arffkit.learners.trees.forest.forest_model import ForestModel

        labelled_rows(data)
        if not data.inputs:
            return ZeroRModel(data, stand_in_for="RandomForest")
        return ForestModel(self, data, shared_columns(data, shared))
