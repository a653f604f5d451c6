"""Principal components as an evaluator, which ranks the components in place of the attributes."""

from dataclasses import dataclass
from typing import cast

import numpy as np

from arffkit.arithmetic.numbers import aligned_text
from arffkit.dataset.dataset import Dataset
from arffkit.saving.records import Floats
from arffkit.selection import components
from arffkit.selection.base import Evaluator
from arffkit.selection.components import FittedComponents

#: A smaller merit is rounding noise, which would give the whole ranking 18 decimals.
_LEAST_MERIT = 1e-12


@dataclass(frozen=True)
class PrincipalComponents(Evaluator):
    """Ranks uncorrelated sums of the inputs. A merit is the share of the variance that is still left out."""

    weka_class = "weka.attributeSelection.PrincipalComponents"
    unsupported_flags = (("-O", "going back to the original attributes"),)
    is_supervised = False

    center_only: bool = components.centre_switch()
    variance: float = components.variance_option()
    name_terms: int = components.name_terms_option()

    @property
    def _filter(self) -> components.PrincipalComponents:
        return components.PrincipalComponents(self.variance, self.name_terms, center_only=self.center_only)

    def check(self, data: Dataset) -> None:
        self._filter.check(data)

    def fit(self, data: Dataset) -> FittedComponents:
        return cast(FittedComponents, self._filter.fit_only(data))


def component_merits(fitted: FittedComponents) -> Floats:
    merits = 1 - np.cumsum(fitted.shares)
    return np.where(np.abs(merits) < _LEAST_MERIT, 0.0, merits)


def components_text(fitted: FittedComponents) -> str:
    title = "Covariance" if fitted.options.center_only else "Correlation"
    figures = np.column_stack([fitted.eigenvalues[: len(fitted.names)], fitted.shares, np.cumsum(fitted.shares)])
    numbers = "".join(f" V{number}\t" for number in range(1, len(fitted.names) + 1))
    return (
        f"\tPrincipal Components Attribute Transformer\n\n{title} matrix\n"
        f"{_lines(fitted.matrix, [''] * len(fitted.matrix), 6, 2, ' ')}"
        f"\n\neigenvalue\tproportion\tcumulative\n{_lines(figures, fitted.names, 9, 5)}"
        f"\nEigenvectors\n{numbers}\n{_lines(fitted.vectors, fitted.column_names, 7, 4)}"
    )


def _lines(rows: Floats, names: list[str], width: int, decimals: int, after: str = "\t") -> str:
    cells = ("".join(aligned_text(number, width, decimals) + after for number in row) for row in rows.tolist())
    return "".join(f"{line}{name}\n" for line, name in zip(cells, names, strict=True))
