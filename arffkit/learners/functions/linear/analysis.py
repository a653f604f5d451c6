"""The table of standard errors that LinearRegression prints on request."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from arffkit.arithmetic.numbers import aligned_text, decimal_text
from arffkit.arithmetic.sums import dot
from arffkit.learners.functions.linear.least_squares import Problem
from arffkit.saving.records import Floats, Record, require


@dataclass(frozen=True, eq=False, repr=False)
class RegressionAnalysis(Record):
    rows: int
    r_squared: float
    #: For each column in the model, and then for the intercept.
    standard_errors: Floats

    @classmethod
    @np.errstate(all="ignore")
    def of(cls, problem: Problem, rows: int, error: float) -> Self:
        """From a solved problem whose weights are all 1, and the sum of its squared residuals."""
        chosen = problem.chosen
        lower, scaled_means = problem.gram[np.ix_(chosen, chosen)], problem.means[chosen] / problem.deviations[chosen]
        try:
            inverse = np.linalg.inv(np.tril(lower) + np.tril(lower, -1).T)
        except np.linalg.LinAlgError:  # equal columns have no errors of their own
            inverse = np.full(lower.shape, np.nan)
        factors = inverse.diagonal() / problem.deviations[chosen] ** 2, 1 / rows + scaled_means @ inverse @ scaled_means
        variances = np.append(*factors) * error / (rows - len(lower) - 1)
        centred = problem.table[-1] - problem.means[-1]
        scatter = dot(centred, centred) if len(centred) else problem.gram[-1, -1]
        return cls(rows, float(1 - error / scatter), np.sqrt(variances))

    @np.errstate(all="ignore")
    def text(self, names: list[str], coefficients: Floats, decimals: int) -> str:
        width, rows, count, r = 3 + max([8, *map(len, names)]), self.rows, len(coefficients), np.float64(self.r_squared)
        figures = zip(coefficients, self.standard_errors, coefficients / self.standard_errors, strict=True)
        lines = "".join(
            f"\n{name:{width}}{'   '.join(aligned_text(figure, 12, decimals) for figure in own)}"
            for name, own in zip([*names, "const"], figures, strict=True)
        )
        adjusted = f_statistic = np.nan
        if count not in (1, rows):
            adjusted, f_statistic = (
                1 - (1 - r) * (rows - 1) / (rows - count),
                r / (count - 1) / ((1 - r) / (rows - count)),
            )
        return (
            f"\n\nRegression Analysis:\n\n{'Variable':{width}}  Coefficient     SE of Coef        t-Stat{lines}"
            f"\n\nDegrees of freedom = {rows - count}\nR^2 value = {decimal_text(r, decimals)}"
            f"\nAdjusted R^2 = {decimal_text(adjusted, 5)}\nF-statistic = {decimal_text(f_statistic, decimals)}"
        )

    def validate(self) -> None:
        require(0 < self.rows < 2**63, "the number of rows is out of range")
