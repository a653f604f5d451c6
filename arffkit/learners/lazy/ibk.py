"""IBk's options, and its models."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.errors import OptionError
from arffkit.learners.base import Learner
from arffkit.learners.cache import FitCache
from arffkit.learners.distances import Distance
from arffkit.learners.lazy.stored_rows import LazyModel, StoredRows, points_of
from arffkit.learners.lazy.voting import Voters
from arffkit.learners.model import ClassificationModel, Model, RegressionModel, is_testing_in_order
from arffkit.saving.records import Floats, require
from arffkit.schemes.capabilities import Capabilities
from arffkit.schemes.grammar import join_words, split_words
from arffkit.schemes.nesting import Nested
from arffkit.schemes.options import When, option, switch
from arffkit.schemes.scheme import Scheme
from arffkit.schemes.values import Choice, Whole

_SEARCH = "weka.core.neighboursearch.LinearNNSearch"
_WEIGHT_FLAGS = "-I or -F"


class _Weighting(Choice):
    """Weka has a flag for each choice but the first."""

    def words(self, flag: str, value: str, short: bool) -> list[str]:
        return [self.weka_text(value)]


class _SearchedDistance(Nested):
    """A distance. Weka's line holds it as the option -A of a search, of which arffkit has only the linear one."""

    def convert(self, given: Any) -> Scheme:
        name, *flags = (split_words(given) if isinstance(given, str) else []) or [""]
        is_linear = name.lower() in (_SEARCH.lower(), "linearnnsearch")
        if is_linear and (not flags or flags[:-1] == ["-A"]):
            return super().convert(flags[1] if flags else "EuclideanDistance")
        if name.lower().endswith(("search", "tree")):
            raise OptionError(
                f"IBk: arffkit does not support the search {given!r}. Use LinearNNSearch with no flag but -A, "
                "or leave out IBk's -A."
            )
        return super().convert(given)

    def words(self, flag: str, value: Scheme, short: bool) -> list[str]:
        return [
            flag,
            join_words([_SEARCH.rpartition(".")[2] if short else _SEARCH, *super().words("-A", value, short)]),
        ]


@dataclass(frozen=True)
class IBk(Learner):
    """The k nearest neighbours: the training rows that are nearest to a row vote on it."""

    weka_class = "weka.classifiers.lazy.IBk"
    capabilities = Capabilities(classes=("nominal", "numeric"))

    n_neighbors: int = option(
        "-K",
        1,
        Whole(least=1),
        "The number of neighbours. Rows that tie with the last one vote too.",
        synonyms=("KNN", "k", "n_neighbours"),
        stops=(1, 2, 3, 5, 7, 10, 15, 25, 50),
    )
    window: int = option(
        "-W", 0, Whole(least=0), "Keep only so many of the last training rows; 0 is all.", synonyms=("windowSize",)
    )
    cross_validate: bool = switch(
        "-X", "Choose the best number up to n_neighbors, by leaving out each row in turn.", synonyms=("crossValidate",)
    )
    squared_error: bool = switch(
        "-E",
        "For a numeric class, let cross_validate judge by squared and not absolute errors.",
        synonyms=("meanSquared",),
        for_class="numeric",
        needs=When("cross_validate", (True,)),
    )
    weights: str = option(
        _WEIGHT_FLAGS,
        "uniform",
        _Weighting(("uniform", "distance", "similarity"), codes=("no flag", "-I", "-F")),
        "A neighbour's vote is 1, 1 / distance, or 1 - distance.",
        always=False,
        synonyms=("distanceWeighting",),
        stops=("uniform", "distance", "similarity"),
    )
    metric: Distance = option(
        "-A",
        "EuclideanDistance",
        _SearchedDistance("distance"),
        "How far apart two rows are. Its own option is set as metric.normalize.",
        synonyms=("distanceFunction",),
    )

    def usual_grid(self) -> dict[str, tuple[object, ...]]:
        return {"n_neighbors": (1, 3, 5, 10, 20), "weights": ("uniform", "distance")}

    def with_flags(self, words: Sequence[str]) -> Self:
        if "-I" in words and "-F" in words:
            raise OptionError("IBk: -I and -F are two ways to weight the votes. Keep one.")
        flags = []
        for word in words:  # each is read as a value of the one option `weights`
            flags += [_WEIGHT_FLAGS, word] if word in ("-I", "-F") else [word]
        return super().with_flags(flags)

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        header = data.header()
        rows = StoredRows.of(header, data.labelled().take(slice(-self.window, None)))
        count = self.n_neighbors
        if self.cross_validate:
            count = Voters(rows, self.metric, self.weights).best_count(count, self.squared_error)
        model = IBkModel if data.class_attribute.is_nominal else IBkRegressionModel
        return model(self, header, rows, count, warnings=self._warnings())

    def _warnings(self) -> tuple[str, ...]:
        if self.weights != "similarity" or (self.metric.squares and self.metric.normalize):
            return ()
        return (
            f"IBk: with {self.metric.short_scheme}, a distance can exceed 1. Its similarity (-F) is then a negative "
            f"vote, which makes the answers meaningless. Use {control('--set', {'weights': 'distance'})} (Weka's -I).",
        )


@dataclass(frozen=True, eq=False, repr=False)
class _IBkBase(LazyModel, saved=False):
    options: IBk
    #: The number of neighbours in use.
    count: int

    def _answers(self, data: Dataset) -> Floats:
        voters = Voters(self.rows, self.options.metric, self.options.weights)
        return voters.answers(points_of(data), self.count, is_testing_in_order())

    def text(self) -> str:
        if not len(self.rows):
            return "Warning: no training instances - ZeroR model used."
        weighting = {"distance": " inverse-distance-weighted", "similarity": " similarity-weighted"}
        window = f"using a maximum of {self.options.window} (windowed) training instances\n"
        return (
            f"IB1 instance-based classifier\nusing {self.count}{weighting.get(self.options.weights, '')} "
            f"nearest neighbour(s) for classification\n{window if self.options.window else ''}"
        )

    def validate(self) -> None:
        super().validate()
        require(1 <= self.count <= self.options.n_neighbors, "the number of neighbours is out of range")


@dataclass(frozen=True, eq=False, repr=False)
class IBkModel(_IBkBase, ClassificationModel):
    def _probabilities(self, data: Dataset) -> Floats:
        return self._answers(data) if len(self.rows) else np.full((len(data), len(self.labels)), 1 / len(self.labels))


@dataclass(frozen=True, eq=False, repr=False)
class IBkRegressionModel(_IBkBase, RegressionModel):
    def _predictions(self, data: Dataset) -> Floats:
        return self._answers(data)[:, 0] if len(self.rows) else np.zeros(len(data))
