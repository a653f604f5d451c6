"""The single figures by which experiments rank classifiers."""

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
    of: Callable[[Any], float]
    higher_is_better: bool = True
    decimals: int = 3
    bounds: tuple[float, float] = (0.0, 1.0)

    @property
    def needs_probabilities(self) -> bool:
        return self.name in ("roc_area", "prc_area", "mae", "rmse")

    def __reduce__(self) -> tuple[object, ...]:
        return measure_named, (self.name,)

    def merit(self, score: float) -> float:
        """Higher for the better score."""
        return score if self.higher_is_better else -score


def _averaged(name: str, title: str, least: float = 0.0) -> Measure:
    return Measure(name, f"weighted {title}", partial(Metrics.weighted_average, figure=name), bounds=(least, 1.0))


MEASURES = {
    measure.name: measure
    for measure in (
        Measure("accuracy", "accuracy (%)", lambda m: m.percent(m.correct), decimals=2, bounds=(0, 100)),
        Measure("error", "error rate (%)", lambda m: m.percent(m.incorrect), False, decimals=2, bounds=(0, 100)),
        Measure("kappa", "kappa", lambda m: m.kappa, bounds=(-1, 1)),
        _averaged("precision", "precision"),
        _averaged("recall", "recall"),
        _averaged("f_measure", "F-measure"),
        _averaged("mcc", "MCC", least=-1),
        _averaged("roc_area", "ROC area"),
        _averaged("prc_area", "PRC area"),
        Measure("mae", "mean absolute error", lambda m: m.errors["mean_absolute_error"], False),
        Measure("rmse", "root mean squared error", lambda m: m.errors["root_mean_squared_error"], False),
    )
}
_SYNONYMS = {"f1": "f_measure", "auc": "roc_area", "roc": "roc_area", "roc_auc": "roc_area", "prc": "prc_area"}


def measure_named(name: str) -> Measure:
    word = str(name).lower().replace("-", "_").replace(" ", "_")
    word = _SYNONYMS.get(word, word)
    if word not in MEASURES:
        raise OptionError(
            f"There is no metric {name!r}.{did_you_mean(word, MEASURES)} Choose from {', '.join(MEASURES)}."
        )
    return MEASURES[word]
