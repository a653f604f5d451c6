"""WrapperSubsetEval, which cross-validates a learner on each subset."""

import math
from dataclasses import dataclass, replace
from threading import Lock

import numpy as np

from arffkit.arithmetic.generator import JavaRandom
from arffkit.arithmetic.sums import running_sum
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.folds import Fold, block_fold
from arffkit.errors import DataError, counted
from arffkit.learners.base import Learner
from arffkit.learners.cache import FitCache
from arffkit.learners.meta.wrapping import fold_order
from arffkit.learners.model import ClassificationModel, Model, testing_in_order
from arffkit.learners.rules.zero_r import ZeroR
from arffkit.runtime.compiler import workload
from arffkit.runtime.threads import map_threads, threads_for
from arffkit.saving.records import Floats, Indices
from arffkit.schemes.capabilities import Capabilities
from arffkit.schemes.nesting import NestedLast
from arffkit.schemes.options import option, seed
from arffkit.schemes.values import Choice, Real, Whole
from arffkit.selection.base import SubsetEvaluator, SubsetMerits

_MOST_RUNS = 5
#: The folds keep their own rows if that takes no more values than this in all.
_MOST_KEPT_CELLS = 10_000_000
_WORST_LOSS = 1e150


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


class _Trial:
    """One fold. If the data is small, it keeps its rows and the learner's work on them for the next subset."""

    def __init__(self, learner: Learner, data: Dataset, fold: Fold, keeps_rows: bool) -> None:
        self._learner, self._data, self.fold, self._cache, self._lock = learner, data, fold, FitCache(), Lock()
        self._kept = [data.take(rows) for rows in fold] if keeps_rows else None

    def losses(self, subset: Indices) -> Floats:
        """For each test row, 1 if it is misclassified, or its squared error."""
        target, cache = self._data.class_column, None
        columns = sorted([*subset.tolist(), target])
        if self._kept:
            train, test = (rows.select(columns) for rows in self._kept)
            with self._lock:
                cache = self._learner.cache_for_inputs(self._kept[0], self._cache, subset - (subset > target))
        else:
            train, test = map(self._data.select(columns).take, self.fold)
        return _losses(fit_reduced(self._learner, train, cache), test)


def fit_reduced(learner: Learner, data: Dataset, cache: FitCache | None = None) -> Model:
    """ZeroR stands in for a learner that refuses data with no input left, as an SVM does."""
    try:
        return learner.fit(data, cache)
    except DataError:
        if data.inputs:
            raise
        return ZeroR().fit(data)


def _losses(model: Model, test: Dataset) -> Floats:
    """As in Weka, an unclassified row is not an error."""
    with testing_in_order():
        if isinstance(model, ClassificationModel):
            predicted = model.predict_with_proba(test)[0]
            return ((predicted != test.classes) & (predicted >= 0)).astype(float)
        return (model.predict(test) - test.column(test.class_column)) ** 2


class _WrapperMerits(SubsetMerits):
    """Every subset meets the same folds, so they are drawn once."""

    def __init__(self, options: WrapperSubsetEval, data: Dataset) -> None:
        self._options, self._data, self._known = options, replace(data, origin=None), dict[bytes, float]()
        random = JavaRandom(options.random_state)
        self._runs = [self._drawn_run(random) for _ in range(_MOST_RUNS if options.threshold >= 0 else 1)]
        options.load()

    def _drawn_run(self, random: JavaRandom) -> list[_Trial]:
        learner, count = self._options.estimator, self._options.cv
        rows = fold_order(learner, self._data, count, random)
        folds = (block_fold(rows, count, number, random) for number in range(count))
        keeps_rows = self._data.values.size * count * _MOST_RUNS <= _MOST_KEPT_CELLS
        return [_Trial(learner, self._data, fold, keeps_rows) for fold in folds]

    def of(self, subsets: Indices) -> Floats:
        new = [subset for subset in subsets if subset.tobytes() not in self._known]
        likely_fits = self._options.cv * len(self._runs) * len(self._data.inputs) * max(len(new), 1)
        with workload(likely_fits), threads_for(self._data.values.size):
            for subset, merit in zip(new, map_threads(self._merit, new, "Subsets"), strict=True):
                self._known[subset.tobytes()] = merit
        return np.array([self._known[subset.tobytes()] for subset in subsets])

    def _merit(self, subset: Indices) -> float:
        errors = []
        for run in self._runs:
            errors.append(self._error(subset, run))
            mean = running_sum(errors) / len(errors)
            deviation = math.sqrt(running_sum((np.array(errors) - mean) ** 2) / len(errors))
            if len(errors) > 1 and not (mean and deviation / mean > self._options.threshold):
                break
        return 1 - mean if self._data.class_attribute.is_nominal else -mean

    def _error(self, subset: Indices, run: list[_Trial]) -> float:
        """The share of the weight that is misclassified, or the RMSE. With no prediction to score, it is the worst."""
        data, rows = self._data, np.concatenate([trial.fold.test for trial in run])
        losses = np.concatenate([trial.losses(subset) for trial in run])
        is_scored = data.has_class[rows] & ~np.isnan(losses)
        weights = data.weights[rows[is_scored]]
        mean = running_sum(weights * losses[is_scored]) / running_sum(weights) if weights.any() else _WORST_LOSS
        return mean if data.class_attribute.is_nominal else math.sqrt(mean)
