"""DecisionStump, which has no options."""

from dataclasses import dataclass

from arffkit.dataset.dataset import Dataset
from arffkit.learners.base import Learner
from arffkit.learners.capabilities import labelled_rows
from arffkit.learners.model import Model
from arffkit.learners.rules.zero_r import ZeroRModel
from arffkit.learners.shared import Shared


@dataclass(frozen=True)
class DecisionStump(Learner):
    """A tree of one test, with a third branch for missing values: the usual base for boosting."""

    weka_class = "weka.classifiers.trees.DecisionStump"
    model_module = "arffkit.learners.trees.stump.search"

    def _fit(self, data: Dataset, shared: Shared) -> Model:
        from arffkit.learners.trees.stump.model import StumpModel
        from arffkit.learners.trees.stump.search import StumpSearch

        rows = labelled_rows(data)
        if not data.inputs:
            return ZeroRModel(data, stand_in_for="DecisionStump")
        search = shared.get("stump", lambda: StumpSearch(data.labelled()))
        return StumpModel(data, *search.best(data.weights[rows]))
