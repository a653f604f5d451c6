"""The single figures by which experiments rank classifiers."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.errors import OptionError, did_you_mean, listed
from arffkit.scoring.curves import Floats
from arffkit.scoring.metrics import CLASS_FIGURES, Metrics

#: The words that may stand in place of a label: each data set's rarest class, and the average alone.
RAREST, WEIGHTED = "rare", "weighted"
#: A class is rare if it has less than this part of an even share of the weight.
_RARE_BELOW = 2 / 3

#: It takes the metrics for its kind of class.
Scorer = Callable[[Any], float]


@dataclass(frozen=True)
class Measure:
    #: As users give it, with any class after a colon.
    name: str
    title: str
    #: For a measure of one class, use `scorer`, which finds that class in the data.
    of: Scorer
    higher_is_better: bool = True
    decimals: int = 3
    bounds: tuple[float, float] = (0.0, 1.0)
    class_kind: str = "nominal"

    @property
    def figure(self) -> str:
        return self.name.partition(":")[0]

    @property
    def label(self) -> str:
        """What follows the colon, if anything does."""
        return self.name.partition(":")[2]

    @property
    def takes_class(self) -> bool:
        return self.figure in CLASS_FIGURES

    @property
    def needs_costs(self) -> bool:
        return self.name in ("cost", "total_cost")

    @property
    def needs_probabilities(self) -> bool:
        return self.class_kind == "nominal" and self.figure in ("roc_area", "prc_area", "mae", "rmse")

    @property
    def sums_absolute_errors(self) -> bool:
        return self.name in ("mae", "rae")

    def __reduce__(self) -> tuple[object, ...]:
        return measure_named, (self.name, self.class_kind)

    def merit(self, score: float) -> float:
        """Higher for the better score."""
        return score if self.higher_is_better else -score

    def class_in(self, data: Dataset) -> int | None:
        """The index of the one class that it scores, if there is one."""
        return None if self.label in ("", WEIGHTED) else class_named(self.label, data)

    def scorer(self, data: Dataset) -> Scorer:
        index = self.class_in(data)
        return self.of if index is None else lambda metrics: metrics.of_class(self.figure, index)

    def companion(self, data: Dataset) -> "Companion | None":
        """The figure that shows what this measure can hide on this data, if any."""
        if self.figure in ("accuracy", "error") or (self.takes_class and not self.label):
            figure, rare = self.figure if self.takes_class else "recall", _rare_class(data)
            return None if rare is None else Companion(figure, rare, f"{_CLASS_TITLES[figure]} of the rare class")
        index = self.class_in(data)
        if index is None or self.figure not in ("precision", "f_measure", "mcc"):
            return None
        return Companion(self.figure, index, "with 0 if never predicted")


@dataclass(frozen=True)
class Companion:
    """One class's figure, which tables show beside a score so that a classifier that misses the class is seen to.

    An average hides a rare class. So does Weka's mean over folds, which leaves out those that never predict it.
    """

    figure: str
    class_index: int
    title: str

    def of(self, metrics: Any) -> float:
        score = metrics.of_class(self.figure, self.class_index)
        is_missed = metrics.of_class("recall", self.class_index) == 0
        return 0.0 if math.isnan(score) and is_missed else score


def class_named(label: str, data: Dataset) -> int:
    """The index of the class with this label. Unless it is a label too, "rare" means the class of least weight."""
    labels = data.class_attribute.labels
    if label in labels:
        return labels.index(label)
    if label == RAREST:
        return _rarest(data.class_weights())
    raise OptionError(
        f"{data.title}: the class has no label {label!r}.{did_you_mean(label, labels)} "
        f"Choose from {listed(labels)}, or write {RAREST} for each data set's rarest class."
    )


def _rarest(weights: Floats) -> int:
    return int(np.where(weights > 0, weights, np.inf).argmin())


def _rare_class(data: Dataset) -> int | None:
    weights = data.class_weights()
    return _rarest(weights) if weights[_rarest(weights)] < _RARE_BELOW * weights[weights > 0].mean() else None


_CLASS_TITLES = {
    "precision": "precision",
    "recall": "recall",
    "f_measure": "F-measure",
    "mcc": "MCC",
    "roc_area": "ROC area",
    "prc_area": "PRC area",
}


def _averaged(name: str) -> Measure:
    bounds = (-1.0 if name == "mcc" else 0.0, 1.0)
    return Measure(
        name, f"weighted {_CLASS_TITLES[name]}", partial(Metrics.weighted_average, figure=name), bounds=bounds
    )


def _error(name: str, figure: str, class_kind: str) -> Measure:
    relative = "relative" in figure
    title = figure.replace("_", " ") + " (%)" * relative
    decimals, most = (3, 1.0) if class_kind == "nominal" else (2 if relative else 4, math.inf)
    return Measure(name, title, lambda m: m.errors[figure], False, decimals, (0.0, most), class_kind)


_CLASSIFICATION = (
    Measure("accuracy", "accuracy (%)", lambda m: m.percent(m.correct), decimals=2, bounds=(0, 100)),
    Measure("error", "error rate (%)", lambda m: m.percent(m.incorrect), False, decimals=2, bounds=(0, 100)),
    Measure("kappa", "kappa", lambda m: m.kappa, bounds=(-1, 1)),
    *map(_averaged, _CLASS_TITLES),
    _error("mae", "mean_absolute_error", "nominal"),
    _error("rmse", "root_mean_squared_error", "nominal"),
    Measure("cost", "average cost", lambda m: m.average_cost, False, bounds=(-math.inf, math.inf)),
    Measure("total_cost", "total cost", lambda m: m.total_cost, False, decimals=2, bounds=(-math.inf, math.inf)),
)
_REGRESSION = (
    _error("rrse", "root_relative_squared_error", "numeric"),
    _error("rae", "relative_absolute_error", "numeric"),
    _error("mae", "mean_absolute_error", "numeric"),
    _error("rmse", "root_mean_squared_error", "numeric"),
    Measure("correlation", "correlation coefficient", lambda m: m.correlation, bounds=(-1, 1), class_kind="numeric"),
)
#: For each kind of class, its measures by name. The first is the Experimenter's default.
MEASURES = {own[0].class_kind: {measure.name: measure for measure in own} for own in (_CLASSIFICATION, _REGRESSION)}
_SYNONYMS = {
    "f1": "f_measure",
    **dict.fromkeys(("auc", "roc", "roc_auc"), "roc_area"),
    "prc": "prc_area",
    "average_cost": "cost",
    **{measure.title.removesuffix(" (%)").replace(" ", "_"): measure.name for measure in _REGRESSION},
}


def measures_named(names: str | Sequence[str] | None, class_kind: str, has_costs: bool = False) -> list[Measure]:
    """One name, a list of them, or a text with commas between them. By default costs, if given, come first."""
    texts = list(names) if isinstance(names, list | tuple) else [] if names is None else [names]
    # A comma that no metric's name follows is part of a label.
    words = "|".join([*MEASURES[class_kind], *_SYNONYMS])
    each = [name for text in texts for name in re.split(rf"(?i),\s*(?=(?:{words})(?:[:,]|$))", str(text))]
    default = ["cost", "accuracy"] if has_costs else [next(iter(MEASURES[class_kind]))]
    measures = {measure.name: measure for measure in (measure_named(name, class_kind) for name in each or default)}
    if not has_costs and any(measure.needs_costs for measure in measures.values()):
        raise OptionError(f"Cost is a metric only with a cost matrix. Give one with {control('--costs')}.")
    return list(measures.values())


def measure_named(name: str, class_kind: str) -> Measure:
    """The name may end in a colon and a class, as in f_measure:yes."""
    figure, colon, label = name.partition(":")
    measure = _plain_measure(figure, class_kind)
    if not colon:
        return measure
    if not measure.takes_class:
        raise OptionError(
            f"The metric {figure!r} is not for one class. Leave out ':{label}', "
            f"or choose from {', '.join(_CLASS_TITLES)}."
        )
    if not label:
        raise OptionError(f"No class follows the colon of {name!r}. Write a label there, or {RAREST}.")
    whose = "the rare class" if label == RAREST else f"class {label}"
    title = measure.title if label == WEIGHTED else f"{_CLASS_TITLES[measure.name]} of {whose}"
    return replace(measure, name=f"{measure.name}:{label}", title=title)


def _plain_measure(name: str, class_kind: str) -> Measure:
    known = MEASURES[class_kind]
    word = name.lower().replace("-", "_").replace(" ", "_")
    word = _SYNONYMS.get(word, word)
    if word in known:
        return known[word]
    cause = f"There is no metric {name!r}.{did_you_mean(word, known)}"
    if any(word in others for others in MEASURES.values()):
        cause = f"The metric {name!r} is not for a {class_kind} class."
    raise OptionError(f"{cause} Choose from {', '.join(known)}.")
