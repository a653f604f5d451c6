"""WrapperSubsetEval, which cross-validates a learner on each subset."""

import math
from dataclasses import dataclass, replace

import numpy as np

from arffkit.arithmetic.generator import JavaRandom
from arffkit.arithmetic.sums import running_sum
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.folds import Fold, block_fold
from arffkit.errors import DataError, counted
from arffkit.learners.base import Learner
from arffkit.learners.meta.wrapping import fold_order
from arffkit.learners.model import ClassificationModel, Model, testing_in_order
from arffkit.runtime.compiler import workload
from arffkit.runtime.threads import map_threads, threads_for
from arffkit.saving.records import Floats, Indices
from arffkit.schemes.capabilities import Capabilities
from arffkit.schemes.nesting import NestedLast
from arffkit.schemes.options import option, seed
from arffkit.schemes.values import Choice, Real, Whole
from arffkit.selection.base import SubsetEvaluator, SubsetMerits

_MOST_RUNS = 5


@dataclass(frozen=True)
class WrapperSubsetEval(SubsetEvaluator):
    """A learner's cross-validated accuracy on the subset, or minus its RMSE."""

    weka_class = "weka.attributeSelection.WrapperSubsetEval"
    unsupported_flags = (("-IRClass", "a measure for one class"),)

    estimator: Learner = option(
        "-B",
        "ZeroR",
        NestedLast("classifier"),
        "The learner. Its own flags follow --, or are set as estimator.NAME.",
        synonyms=("classifier",),
    )
    cv: int = option("-F", 5, Whole(least=2), "The number of folds.", synonyms=("folds",))
    threshold: float = option(
        "-T",
        0.01,
        Real(),
        "Cross-validate again, up to 5 times, while the errors' deviation over their mean is above this. "
        "Below 0, do it once.",
    )
    random_state: int = seed("-R")
    measure: str = option(
        "-E", "default", Choice(("default",), codes=("DEFAULT",)), "Accuracy or RMSE.", synonyms=("evaluationMeasure",)
    )

    def words(self, short: bool = False) -> list[str]:
        """Weka names the learner first, and has -- even if no flags follow."""
        learner, *others = (item.words(getattr(self, item.name), short) for item in self.declared_options())
        return [*learner[:2], *(word for words in others for word in words), *(learner[2:] or ["--"] * (not short))]

    @property
    def capabilities(self) -> Capabilities:
        return replace(self.estimator.capabilities, takes_seed=False)

    def check(self, data: Dataset) -> None:
        self.estimator.check_class(data)
        super().check(data)
        if self.cv > len(data):
            raise DataError(
                f"{data.title}: {self.name} has {counted(len(data), 'sample')}, too few for its {self.cv} folds. "
                "Lower cv (-F), or use more rows."
            )

    def subset_merits(self, data: Dataset) -> SubsetMerits:
        return _WrapperMerits(self, data)

    def text(self, header: Dataset) -> str:
        measure = "classification accuracy" if header.class_attribute.is_nominal else "RMSE"
        return (
            f"\tWrapper Subset Evaluator\n\tLearning scheme: {self.estimator.weka_class}\n"
            f"\tScheme options: {''.join(f'{word} ' for word in self.estimator.words())}\n"
            f"\tSubset evaluation: {measure}\n\tNumber of folds for accuracy estimation: {self.cv}\n"
        )


class _WrapperMerits(SubsetMerits):
    """Every subset meets the same folds, so they are drawn once."""

    def __init__(self, options: WrapperSubsetEval, data: Dataset) -> None:
        self._options, self._data, self._known = options, replace(data, origin=None), dict[bytes, float]()
        random, self._runs = JavaRandom(options.random_state), list[list[Fold]]()
        for _ in range(_MOST_RUNS if options.threshold >= 0 else 1):
            rows = fold_order(options.estimator, data, options.cv, random)
            self._runs.append([block_fold(rows, options.cv, number, random) for number in range(options.cv)])
        options.load()

    def of(self, subsets: Indices) -> Floats:
        new = [subset for subset in subsets if subset.tobytes() not in self._known]
        fits = 2 * self._options.cv * len(self._data.inputs) * len(new)
        with workload(fits), threads_for(len(self._data) * len(self._data.attributes)):
            for subset, merit in zip(new, map_threads(self._merit, new, "Subsets"), strict=True):
                self._known[subset.tobytes()] = merit
        return np.array([self._known[subset.tobytes()] for subset in subsets])

    def _merit(self, subset: Indices) -> float:
        data, errors = self._data.select(sorted([*subset.tolist(), self._data.class_column])), []
        for folds in self._runs:
            errors.append(self._error(data, folds))
            mean = running_sum(errors) / len(errors)
            deviation = math.sqrt(running_sum((np.array(errors) - mean) ** 2) / len(errors))
            if len(errors) > 1 and not (mean and deviation / mean > self._options.threshold):
                break
        return 1 - mean if data.class_attribute.is_nominal else -mean

    def _error(self, data: Dataset, folds: list[Fold]) -> float:
        """The share of the weight that is misclassified, or the RMSE."""
        losses = np.concatenate([self._losses(data, fold) for fold in folds])
        rows = np.concatenate([fold.test for fold in folds])
        counts = data.has_class[rows] & ~np.isnan(losses)
        weights = data.weights[rows[counts]]
        if not weights.any():
            return math.inf
        mean = running_sum(weights * losses[counts]) / running_sum(weights)
        return mean if data.class_attribute.is_nominal else math.sqrt(mean)

    def _losses(self, data: Dataset, fold: Fold) -> Floats:
        return _losses(self._options.estimator.fit(data.take(fold.train)), data.take(fold.test))


def _losses(model: Model, test: Dataset) -> Floats:
    """For each row, 1 if it is misclassified, or its squared error. An unclassified row is not an error."""
    with testing_in_order():
        if isinstance(model, ClassificationModel):
            predicted = model.predict_with_proba(test)[0]
            return ((predicted != test.classes) & (predicted >= 0)) * 1.0
        return (model.predict(test) - test.column(test.class_column)) ** 2
