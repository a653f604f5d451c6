"""The Summary block of Weka's report."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from arffkit.arithmetic.numbers import aligned_text
from arffkit.saving.records import Record
from arffkit.scoring.metrics import BaseMetrics, Metrics, ratio
from arffkit.scoring.regression import RegressionMetrics


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class _Figures(Record, saved=False):
    """The block's figures, which a model can keep. Counts are weights, and relative errors are percentages."""

    total: float
    unclassified: float
    ignored: float
    mean_absolute_error: float
    root_mean_squared_error: float
    #: These two are None where the priors of the training data are not known.
    relative_absolute_error: float | None = None
    root_relative_squared_error: float | None = None

    @classmethod
    def _of(cls, metrics: BaseMetrics, **own: float) -> Self:
        counts = {"total": metrics.total, "unclassified": metrics.unclassified, "ignored": metrics.ignored}
        return cls(**counts, **metrics.errors, **own)

    def _first_lines(self) -> list[str]:
        raise NotImplementedError

    def text(self, more: Iterable[tuple[str, float]] = ()) -> str:
        """`more` holds the labels and figures of further lines, which stand before the errors."""
        lines = []
        if self.total > 0:
            lines += self._first_lines()
            lines += [_line(label, figure) for label, figure in more]
            lines += [_line("Mean absolute error", self.mean_absolute_error)]
            lines += [_line("Root mean squared error", self.root_mean_squared_error)]
            if self.relative_absolute_error is not None and self.root_relative_squared_error is not None:
                lines += [_line("Relative absolute error", self.relative_absolute_error, " %")]
                lines += [_line("Root relative squared error", self.root_relative_squared_error, " %")]
            if self.unclassified > 1e-6:
                lines.append(self._count("UnClassified", self.unclassified))
        lines.append(_line("Total Number of Instances", self.total))
        if self.ignored > 0:
            lines.append(_line("Ignored Class Unknown Instances", self.ignored, width=43))
        return "".join(lines)

    def _count(self, label: str, weight: float) -> str:
        return _line(f"{label} Instances", weight, f"     {aligned_text(ratio(100 * weight, self.total), 12, 4)} %")

    def validate(self) -> None:
        """Any numbers can be printed."""


@dataclass(frozen=True, eq=False, repr=False)
class Summary(_Figures):
    """The block for a nominal class."""

    correct: float
    incorrect: float
    kappa: float

    @classmethod
    def of(cls, metrics: Metrics) -> Self:
        return cls._of(metrics, correct=metrics.correct, incorrect=metrics.incorrect, kappa=metrics.kappa)

    @property
    def accuracy(self) -> float:
        return ratio(self.correct, self.total)

    def _first_lines(self) -> list[str]:
        return [
            self._count("Correctly Classified", self.correct),
            self._count("Incorrectly Classified", self.incorrect),
            _line("Kappa statistic", self.kappa),
        ]


@dataclass(frozen=True, eq=False, repr=False)
class RegressionSummary(_Figures):
    """The block for a numeric class."""

    correlation: float

    @classmethod
    def of(cls, metrics: RegressionMetrics) -> Self:
        return cls._of(metrics, correlation=metrics.correlation)

    def _first_lines(self) -> list[str]:
        return [_line("Correlation coefficient", self.correlation)]


def _line(label: str, figure: float, rest: str = "", width: int = 35) -> str:
    return f"{label:{width}}{aligned_text(figure, 12, 4)}{rest}\n"
