"""The four evaluators that score an attribute by its table of counts against the class.

Merits often tie mathematically, and rounding then decides the ranking, so every sum runs in Weka's order.
"""

from abc import abstractmethod
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, NamedTuple

import numpy as np

from arffkit.arithmetic.logarithm import LN2, exact_xlogx
from arffkit.arithmetic.sums import column_sums, running_sum
from arffkit.arithmetic.tolerance import EPSILON, negligible
from arffkit.dataset.dataset import Dataset
from arffkit.saving.records import Floats
from arffkit.selection.base import NOMINAL_CLASS, AttributeEvaluator
from arffkit.selection.evaluators.contingency import Contingency, missing_switch, with_known_class

_BINARIZING = (("-B", "turning numbers into zero and not zero"),)
_xlogx = lru_cache(4096)(exact_xlogx)


class _Table(NamedTuple):
    #: [label, class], and the totals of its rows and of its columns.
    cells: Floats
    rows: Floats
    columns: Floats


@dataclass(frozen=True)
class _TableEvaluator(AttributeEvaluator):
    capabilities = NOMINAL_CLASS
    title: ClassVar[str]
    missing_line: ClassVar[str] = "\tMissing values treated as separate\n"

    missing_separate: bool = missing_switch()

    def merits(self, data: Dataset) -> Floats:
        contingency = Contingency(with_known_class(data, self.name), self.missing_separate)
        merits = np.zeros(len(data.attributes))
        for group, tables in contingency.tables_with(data.class_column):
            merits[group] = [self._merit(_Table(cells, column_sums(cells.T), column_sums(cells))) for cells in tables]
        return merits[data.inputs]

    @abstractmethod
    def _merit(self, table: _Table) -> float: ...

    def text(self, header: Dataset) -> str:
        return f"\t{self.title}\n{self.missing_line * self.missing_separate}"


@dataclass(frozen=True)
class InfoGainAttributeEval(_TableEvaluator):
    """The information that an attribute gives about the class, in bits."""

    weka_class = "weka.attributeSelection.InfoGainAttributeEval"
    unsupported_flags = _BINARIZING
    title = "Information Gain Ranking Filter"

    def _merit(self, table: _Table) -> float:
        total = running_sum(table.columns)
        before = (_xlogx(total) - _xlogx_sum(table.columns)) / (total * LN2)
        rows = zip(table.cells.tolist(), table.rows.tolist(), strict=True)
        after = running_sum([term for cells, row in rows for term in (*map(_xlogx, cells), -_xlogx(row))])
        return before + after / (running_sum(table.rows) * LN2)


@dataclass(frozen=True)
class GainRatioAttributeEval(_TableEvaluator):
    """Information gain over the attribute's own entropy, which holds back those with many labels."""

    weka_class = "weka.attributeSelection.GainRatioAttributeEval"
    title = "Gain Ratio feature evaluator"

    def _merit(self, table: _Table) -> float:
        gain, _, own = _entropies(table)
        return 0.0 if negligible(own) else gain / own


@dataclass(frozen=True)
class SymmetricalUncertAttributeEval(_TableEvaluator):
    """Information gain over the mean entropy of the attribute and the class, from 0 to 1."""

    weka_class = "weka.attributeSelection.SymmetricalUncertAttributeEval"
    title = "Symmetrical Uncertainty Ranking Filter"

    def _merit(self, table: _Table) -> float:
        gain, of_class, own = _entropies(table)
        return 0.0 if negligible(of_class) or negligible(own) else 2 * (gain / (of_class + own))


@dataclass(frozen=True)
class ChiSquaredAttributeEval(_TableEvaluator):
    """The chi-squared statistic of an attribute and the class."""

    weka_class = "weka.attributeSelection.ChiSquaredAttributeEval"
    unsupported_flags = _BINARIZING
    title = "Chi-squared Ranking Filter"
    missing_line = "\tMissing values treated as seperate\n"  # Weka spells it so.

    def _merit(self, table: _Table) -> float:
        rows, columns = table.rows > EPSILON, table.columns > EPSILON
        cells = table.cells[np.ix_(rows, columns)]
        if min(cells.shape) < 2:
            return 0.0
        expected = np.outer(table.rows[rows], table.columns[columns]) / running_sum(cells)
        return running_sum(((cells - expected) ** 2 / expected)[expected >= EPSILON])


def _xlogx_sum(counts: Floats) -> float:
    return running_sum([*map(_xlogx, counts.ravel().tolist())])


def _entropies(table: _Table) -> tuple[float, float, float]:
    """The gain, the class's entropy and the attribute's. Each is in nats, and multiplied by minus the row count."""
    whole, rows = _xlogx(running_sum(table.columns)), _xlogx_sum(table.rows)
    of_class = _xlogx_sum(table.columns) - whole
    return of_class - (_xlogx_sum(table.cells) - rows), of_class, rows - whole
