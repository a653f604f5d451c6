"""Weka's cross-validation folds for scikit-learn."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import BaseCrossValidator
from sklearn.utils import check_consistent_length

from arffkit.dataset.folds import Rows, cross_validation, unstratified_folds
from arffkit.errors import DataError, OptionError
from arffkit.evaluation.modes import choose_mode


class WekaFolds(BaseCrossValidator):
    """Folds with the same rows, in the same order, as the Explorer's for this seed.

    They are stratified unless y holds fractions. For regression on whole numbers, set `stratify` to False.
    """

    def __init__(self, n_splits: int = 10, *, seed: int = 1, stratify: bool = True) -> None:
        self.n_splits = n_splits
        self.seed = seed
        self.stratify = stratify

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return self.n_splits

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[tuple[Rows, Rows]]:
        if y is None and self.stratify:
            raise OptionError("WekaFolds keeps each class's share in every fold, so it needs y.")
        check_consistent_length(X, y)
        mode, rows = choose_mode(False, self.n_splits, seed=self.seed), np.shape(X if y is None else y)[0]
        if mode.folds > rows:
            raise DataError(f"{rows} rows are too few for {mode.folds} folds. Lower n_splits.")
        if self.stratify:
            classes, values = pd.factorize(np.ravel(y))
            if values.dtype.kind != "f" or not (values % 1).any():
                return cross_validation(classes, mode.folds, mode.seed)
        return unstratified_folds(rows, mode.folds, mode.seed)
