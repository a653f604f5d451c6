"""KStar's options, and its models."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from arffkit.arithmetic.sums import row_sums
from arffkit.dataset.columns import known_places
from arffkit.dataset.dataset import Dataset
from arffkit.errors import note
from arffkit.learners.base import Learner
from arffkit.learners.cache import FitCache
from arffkit.learners.lazy.stored_rows import LazyModel, StoredRows, points_of
from arffkit.learners.lazy.transformations import Transformation, fit_transformation
from arffkit.learners.model import ClassificationModel, Model, RegressionModel
from arffkit.runtime.compiler import workload
from arffkit.runtime.threads import map_threads, threads_for
from arffkit.saving.records import Floats
from arffkit.schemes.capabilities import Capabilities
from arffkit.schemes.options import option
from arffkit.schemes.values import Choice, Whole

_BLOCK_CELLS = 100_000


@dataclass(frozen=True)
class KStar(Learner):
    """Every training row votes, by how probable it is that the row to predict turns into it."""

    weka_class = "weka.classifiers.lazy.KStar"
    unsupported_flags = (("-E", "entropic blending"),)
    capabilities = Capabilities(classes=("nominal", "numeric"), uses_weights=False, takes_weights=False)

    blend: int = option(
        "-B",
        20,
        Whole(0, 100),
        "How many rows count, in percent: 0 is only the nearest, and 100 is all alike.",
        synonyms=("globalBlend",),
        stops=(0, 5, 10, 20, 30, 50, 70, 90),
    )
    missing: str = option(
        "-M",
        "average",
        Choice(("average", "ignore", "maximum", "normal"), codes=("a", "d", "m", "n")),
        "A training row that lacks a value counts as average, not at all, as the farthest, or with a factor of 1.",
        synonyms=("missingMode",),
    )

    def usual_grid(self) -> dict[str, tuple[object, ...]]:
        return {"blend": (5, 10, 20, 40, 60)}

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        header, model = data.header(), KStarModel if data.class_attribute.is_nominal else KStarRegressionModel
        return model(self, header, StoredRows.of(header, data.labelled()))


@dataclass(frozen=True, eq=False, repr=False)
class _KStarBase(LazyModel, saved=False):
    options: KStar

    def _over_scores(self, data: Dataset, summarize: Callable[[Floats], Floats]) -> Floats:
        """What `summarize` makes of the scores [test row, training row], which it gets a block at a time."""
        points, step = points_of(data), 1 + _BLOCK_CELLS // (1 + len(self.rows))

        def score(start: int) -> Floats:
            with np.errstate(all="ignore"):
                return summarize(_scores(transformations, points[:, start : start + step], len(self.rows)))

        inputs = zip(self.header.inputs, self.rows.points, points, strict=True)
        with threads_for(len(data) * len(self.rows)), workload(len(points)):
            transformations = list(map_threads(lambda item: self._transformation(*item), inputs, "Blending"))
            return np.concatenate(list(map_threads(score, range(0, len(data) or 1, step), "Predicting")))

    def _transformation(self, index: int, column: Floats, tests: Floats) -> Transformation:
        label_count = len(self.header.attributes[index].labels)
        if label_count and np.isnan(column).all() and not np.isnan(tests).all():
            note(f"KStar skips {self.header.names[index]!r}, which no training row has. Weka's answers would differ.")
        with np.errstate(all="ignore"):
            return fit_transformation(column, label_count, tests, self.options.blend, self.options.missing)

    def text(self) -> str:
        return f"KStar options : {' '.join(self.options.words())} "


@dataclass(frozen=True, eq=False, repr=False)
class KStarModel(_KStarBase, ClassificationModel):
    def _probabilities(self, data: Dataset) -> Floats:
        sums = self._over_scores(data, self._class_sums)
        totals = row_sums(sums)[:, None]
        return np.divide(sums, totals, out=np.full(sums.shape, 1 / len(self.labels)), where=totals > 0)

    def _class_sums(self, scores: Floats) -> Floats:
        width = len(self.labels)
        cells = np.arange(len(scores))[:, None] * width + self.rows.targets.astype(np.intp)
        return np.bincount(cells.ravel(), scores.ravel(), len(scores) * width).reshape(-1, width).astype(float)


@dataclass(frozen=True, eq=False, repr=False)
class KStarRegressionModel(_KStarBase, RegressionModel):
    def _predictions(self, data: Dataset) -> Floats:
        return self._over_scores(data, self._weighted_means)

    def _weighted_means(self, scores: Floats) -> Floats:
        totals = scores.sum(axis=1)
        return (scores * self.rows.targets).sum(axis=1) / np.where(totals > 0, totals, 1)


def _scores(transformations: list[Transformation], points: Floats, row_count: int) -> Floats:
    """[test row, training row]. A test row whose scores are all out of range is worked out in logarithms."""
    scores = _products(transformations, points, row_count, False) / row_count
    totals = scores.sum(axis=1)
    lost = np.flatnonzero(~((totals > 0) & (totals < 1e280)))
    if lost.size and row_count:
        logs = _products(transformations, points[:, lost], row_count, True)
        scores[lost] = np.nan_to_num(np.exp(logs - logs.max(axis=1, keepdims=True)))
        if np.isfinite(logs).any():
            note("KStar worked out some rows in logarithms. Weka's products leave the range of numbers for those.")
    return scores


def _products(transformations: list[Transformation], points: Floats, row_count: int, logarithms: bool) -> Floats:
    """As in Weka, once a test row has lacked some inputs, each further factor raises the whole product to a power."""
    multiply, raise_to = (np.add, np.multiply) if logarithms else (np.multiply, np.power)
    products, skipped = np.full((points.shape[1], row_count), float(not logarithms)), np.zeros(points.shape[1])
    attributes = len(points) + 1
    for transformation, values in zip(transformations, points, strict=True):
        known = known_places(values)
        products[known] = multiply(products[known], transformation.factors(values[known], logarithms))
        raised = np.flatnonzero(~np.isnan(values) & (skipped > 0))
        products[raised] = raise_to(products[raised], attributes / (attributes - skipped[raised, None]))
        skipped += np.isnan(values)
    return products
