"""`associate`, and its result."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from arffkit.api.filtering import first_batch, kept_attributes
from arffkit.api.notebook import ShownAsText
from arffkit.associations.base import Associations, Associator, make_associator
from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.errors import OptionError, counted
from arffkit.evaluation.training_data import Names
from arffkit.filters.base import Filter, filter_specs, make_filter
from arffkit.filters.multi import fit_in_turn
from arffkit.formats.options import ReadOptions
from arffkit.reports.associations import association_dict, association_pane, items_cell, rules_table
from arffkit.schemes.scheme import warn_of_idle_options

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


@dataclass(frozen=True, eq=False, repr=False)
class AssociationResult(ShownAsText):
    """Association rules. They print as the Associate tab's output, and come as DataFrames too."""

    model: Associations
    #: The rows that were mined, after any filters.
    data: Dataset

    @property
    def headline(self) -> str:
        """The outcome, in a few words."""
        return counted(len(self.model.rules), "rule")

    @property
    def rules(self) -> pd.DataFrame:
        """A row for each rule of the report, with its counts, support, confidence, lift, leverage and conviction."""
        frame = self.rules_dataset().to_frame()
        return frame.astype({name: int for name in frame.columns if name.endswith("count")})

    def rules_dataset(self) -> Dataset:
        """`rules`, ready for `write_data`."""
        return rules_table(self.model, self.data)

    @property
    def item_sets(self) -> pd.DataFrame:
        """A row for each large item set of the last cycle, with its size, count and support."""
        import pandas as pd

        sets = self.model.cycle.item_sets()
        rows = [(items_cell(items), len(items), count, count / len(self.data)) for items, count in sets]
        return pd.DataFrame(rows, columns=["items", "size", "count", "support"])

    def plot(self, ax: Axes | None = None) -> Axes:
        """A bar for each rule, with the best at the top."""
        from arffkit.reports.plots.captions import data_name
        from arffkit.reports.plots.rules import plot_rules

        options = self.model.options
        return plot_rules(self.rules_dataset(), options.metric, f"{options.short_scheme} on {data_name(self.data)}", ax)

    def to_dict(self) -> dict[str, Any]:
        """What the command prints as JSON."""
        return association_dict(self.model, self.data)

    def __str__(self) -> str:
        return association_pane(self.model, self.data)

    def __repr__(self) -> str:
        return f"<Result of {self.model.options.short_scheme} on {self.data.relation}: {self.headline}>"


def associate(
    associator: Any = "Apriori",
    train: Any = None,
    *,
    settings: Mapping[str, Any] | None = None,
    ignore: Names = None,
    inputs: Names = None,
    filters: Any = None,
    reading: ReadOptions | None = None,
) -> AssociationResult:
    """Find association rules as the Weka Explorer does. Printing the result gives Weka's report.

    `associator` is a spec such as "Apriori -N 20" or "FPGrowth", and `settings` changes its options by name.
    `train` is a Dataset, a DataFrame or a path. Every attribute is used, unless `ignore` or `inputs` leaves it out.
    `filters` is a spec or a list of them, applied first. Numeric attributes need one, such as "Discretize".
    """
    if train is None:
        raise OptionError(f"There are no rows to mine. Name the associator first, then give {control('--train')}.")
    scheme, chain = make_associator(associator, settings), [make_filter(spec) for spec in filter_specs(filters)]
    for each in (scheme, *chain):
        warn_of_idle_options([each])
    data = kept_attributes(first_batch(chain, train, "none", reading), ignore, inputs)
    data = replace(_filtered(data, chain, scheme), source=data.source)
    return AssociationResult(scheme.mine(data), data)


def _filtered(data: Dataset, filters: Sequence[Filter], scheme: Associator) -> Dataset:
    """Only a supervised filter is given a class, since the others would leave that attribute as it is."""
    for each in filters:
        if _needs_class(each):
            data = replace(data, class_index=scheme.class_column(data))
        data = replace(fit_in_turn([each], data)[1], class_index=None)
    return data


def _needs_class(scheme: Any) -> bool:
    return (isinstance(scheme, Filter) and scheme.is_supervised) or any(map(_needs_class, scheme.members()))
