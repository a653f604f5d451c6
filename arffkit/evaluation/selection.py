"""A run of the Select attributes tab: on all the rows, or on the training rows of each fold."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self, cast

from arffkit.dataset.dataset import Dataset
from arffkit.errors import OptionError
from arffkit.evaluation.modes import Mode
from arffkit.filters.base import Filter
from arffkit.filters.fitted import FittedFilter
from arffkit.filters.multi import fit_in_turn
from arffkit.selection.filter import AttributeSelection, FittedSelection
from arffkit.selection.folds import FoldSelections, filtered_fold, select_in_folds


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
    def of(cls, options: AttributeSelection, given: Dataset, mode: Mode, filters: Sequence[Filter] = ()) -> Self:
        """With folds, the filters are fitted anew in each, and their output for all the rows only heads the report."""
        earlier, data = fit_in_turn(filters, given)
        if data.class_index is None and options.evaluator.is_supervised:
            name = options.evaluator.name
            raise OptionError(f"{data.title}: the filters remove the class, which {name} needs. Keep it.")
        if not mode.resamples:
            return cls(options, data, mode, cast(FittedSelection, options.fit_only(data)), earlier)
        mode.check(given)
        folds = (filtered_fold(filters, given.take(fold.train), data.names) for fold in mode.draw(given, given))
        return cls(options, data, mode, select_in_folds(options, data, folds, mode.folds), earlier)
