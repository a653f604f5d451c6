"""The single figures by which experiments rank classifiers."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from arffkit.errors import OptionError, did_you_mean
from arffkit.scoring.metrics import Metrics


@dataclass(frozen=True)
class Measure:
    name: str
    title: str
    #: It takes the metrics for its kind of class.
    of: Callable[[Any], float]
    higher_is_better: bool = True
    decimals: int = 3
    bounds: tuple[float, float] = (0.0, 1.0)
    class_kind: str = "nominal"

    @property
    def needs_probabilities(self) -> bool:
        return self.class_kind == "nominal" and self.name in ("roc_area", "prc_area", "mae", "rmse")

    @property
    def sums_absolute_errors(self) -> bool:
        return self.name in ("mae", "rae")

    def __reduce__(self) -> tuple[object, ...]:
        return measure_named, (self.name, self.class_kind)

    def merit(self, score: float) -> float:
        """Higher for the better score."""
        return score if self.higher_is_better else -score


def _averaged(name: str, title: str, least: float = 0.0) -> Measure:
    return Measure(name, f"weighted {title}", partial(Metrics.weighted_average, figure=name), bounds=(least, 1.0))


def _error(name: str, figure: str, class_kind: str) -> Measure:
    relative = "relative" in figure
    title = figure.replace("_", " ") + " (%)" * relative
    decimals, most = (3, 1.0) if class_kind == "nominal" else (2 if relative else 4, math.inf)
    return Measure(name, title, lambda m: m.errors[figure], False, decimals, (0.0, most), class_kind)


_CLASSIFICATION = (
    Measure("accuracy", "accuracy (%)", lambda m: m.percent(m.correct), decimals=2, bounds=(0, 100)),
    Measure("error", "error rate (%)", lambda m: m.percent(m.incorrect), False, decimals=2, bounds=(0, 100)),
    Measure("kappa", "kappa", lambda m: m.kappa, bounds=(-1, 1)),
    _averaged("precision", "precision"),
    _averaged("recall", "recall"),
    _averaged("f_measure", "F-measure"),
    _averaged("mcc", "MCC", least=-1),
    _averaged("roc_area", "ROC area"),
    _averaged("prc_area", "PRC area"),
    _error("mae", "mean_absolute_error", "nominal"),
    _error("rmse", "root_mean_squared_error", "nominal"),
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
    **{measure.title.removesuffix(" (%)").replace(" ", "_"): measure.name for measure in _REGRESSION},
}


def measure_named(name: str | None, class_kind: str) -> Measure:
    """With no name, the default for this kind of class."""
    known = MEASURES[class_kind]
    word = next(iter(known)) if name is None else str(name).lower().replace("-", "_").replace(" ", "_")
    word = _SYNONYMS.get(word, word)
    if word in known:
        return known[word]
    cause = f"There is no metric {name!r}.{did_you_mean(word, known)}"
    if any(word in others for others in MEASURES.values()):
        cause = f"The metric {name!r} is not for a {class_kind} class."
    raise OptionError(f"{cause} Choose from {', '.join(known)}.")
