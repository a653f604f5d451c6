"""A run of the Select attributes tab: on all the rows, or on the training rows of each fold."""

from dataclasses import dataclass
from typing import Self, cast

from arffkit.dataset.dataset import Dataset
from arffkit.evaluation.modes import Mode
from arffkit.filters.fitted import FittedFilter
from arffkit.selection.filter import AttributeSelection, FittedSelection
from arffkit.selection.folds import FoldSelections, select_in_folds


@dataclass(frozen=True, repr=False)
class BaseSelectionResult:
    #: The evaluator and the search.
    options: AttributeSelection
    #: The rows that were selected on.
    data: Dataset
    mode: Mode
    outcome: FittedSelection | FoldSelections
    #: The fitted filters that made `data`.
    earlier_filters: tuple[FittedFilter, ...] = ()

    @classmethod
    def of(cls, options: AttributeSelection, data: Dataset, mode: Mode, earlier: tuple[FittedFilter, ...] = ()) -> Self:
        if not mode.resamples:
            return cls(options, data, mode, cast(FittedSelection, options.fit_only(data)), earlier)
        mode.check(data)
        return cls(options, data, mode, select_in_folds(options, data, mode.draw(data, data), mode.folds), earlier)
