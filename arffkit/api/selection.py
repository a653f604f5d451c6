"""`select`, and its result."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Unpack

from arffkit.api.filtering import first_batch, kept_attributes, means_no_class, warn_of_class_in_components
from arffkit.api.notebook import ShownAsText
from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.errors import OptionError, counted
from arffkit.evaluation.modes import choose_mode
from arffkit.evaluation.selection import BaseSelectionResult
from arffkit.evaluation.task import DataOptions, check_keywords
from arffkit.evaluation.training_data import training_data
from arffkit.filters.base import Filter, filter_specs, make_filter
from arffkit.filters.fitted import FittedFilter
from arffkit.filters.multi import FittedInTurn, MultiFilter
from arffkit.learners.base import behind_filters, make_learner
from arffkit.reports.selection import selection_dict, selection_pane, selection_table
from arffkit.runtime.threads import using_jobs
from arffkit.schemes.scheme import split_path, warn_of_idle_options
from arffkit.schemes.specs import presets_for
from arffkit.selection.base import Subset
from arffkit.selection.filter import AttributeSelection, FittedSelection
from arffkit.selection.folds import FoldSelections

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


class SelectionResult(BaseSelectionResult, ShownAsText):
    """A selection of attributes. It prints as Weka's report, and has a table, a picture and the reduced data."""

    @property
    def _whole(self) -> FittedSelection:
        if isinstance(self.outcome, FoldSelections):
            raise OptionError(
                f"Each fold selects its own attributes. For one selection, leave out {control('--folds')}."
            )
        return self.outcome

    @property
    def selected(self) -> list[str]:
        """The names of the selected attributes. Those of a ranking are in its order."""
        return self._whole.selection.names

    @property
    def merit(self) -> float | None:
        """The merit of the best subset that the search found. A ranking has none."""
        found = self._whole.selection.found
        return found.merit if isinstance(found, Subset) else None

    @cached_property
    def filter(self) -> FittedFilter:
        """The fitted filters, ending with the selection. Its `apply` reduces other data in the same way."""
        members = (*self.earlier_filters, self._whole)
        if len(members) == 1:
            return self._whole
        return FittedInTurn(MultiFilter(tuple(each.options for each in members)), members[0].header, members)  # type: ignore[misc]

    @cached_property
    def output(self) -> Dataset:
        """The reduced data: the selected attributes, and then the class."""
        return self._whole.apply(self.data)

    @property
    def table(self) -> pd.DataFrame:
        """A row for each attribute, with its number from 1 and its figures."""
        import pandas as pd

        return pd.DataFrame(selection_table(self)).set_index("attribute")

    @property
    def headline(self) -> str:
        """The outcome, in a few words."""
        if isinstance(self.outcome, FoldSelections):
            return f"{'ranked' if self.outcome.is_ranking else 'selected'} in {self.mode.folds} folds"
        if self.outcome.selection.components:
            return counted(len(self.selected), "component")
        return f"{len(self.selected):,} of {counted(len(self.data.inputs), 'attribute')}"

    def to_dict(self) -> dict[str, Any]:
        """What the command prints as JSON."""
        return selection_dict(self)

    def plot(self, ax: Axes | None = None) -> Axes:
        """A bar for each attribute, with the best at the top."""
        from arffkit.reports.plots.selection import plot_selection

        return plot_selection(self, ax)

    def __str__(self) -> str:
        return selection_pane(self)

    def __repr__(self) -> str:
        return f"<Selection by {self.options.evaluator.short_scheme} on {self.data.relation}: {self.headline}>"


def select(
    evaluator: Any = None,
    train: Any = None,
    *,
    search: Any = None,
    settings: Mapping[str, Any] | None = None,
    folds: int | None = None,
    seed: int = 1,
    filters: Any = None,
    jobs: int | None = None,
    **options: Unpack[DataOptions],
) -> SelectionResult:
    """Select attributes as the Weka Explorer does. Printing the result gives Weka's report.

    `evaluator` is a spec such as "InfoGainAttributeEval", by default CfsSubsetEval. `search` is one such as
    "Ranker -N 5", by default BestFirst or Ranker, whichever suits. `settings` changes the options of either by name.
    `train` is a Dataset, a DataFrame or a path. With `folds`, the selection is repeated on each fold's training rows.
    `filters` are applied first, in each fold if any. Principal components take `class_attribute="none"`.
    """
    check_keywords(options, DataOptions)
    if train is None:
        raise OptionError(f"There is no data to select from. Give it with {control('--train')}.")
    mode = choose_mode(False, folds, use_training_set=folds is None, seed=seed)
    schemes = [make_filter(spec) for spec in filter_specs(filters)]
    with using_jobs(jobs):
        whole, used = _data(train, _selector(evaluator, search, settings), schemes, options)
        with presets_for("nominal" if used.class_index is None else used.class_attribute.class_kind):
            selector = _selector(evaluator, search, settings)
        for scheme in (*schemes, *selector.members()):
            warn_of_idle_options([scheme])
        result = SelectionResult.of(selector, used, mode, schemes)
    if isinstance(result.outcome, FittedSelection):
        warn_of_class_in_components(whole, [*result.earlier_filters, result.outcome])
    return result


def _selector(evaluator: Any, search: Any, settings: Mapping[str, Any] | None) -> AttributeSelection:
    given = {name: spec for name, spec in (("evaluator", evaluator), ("search", search)) if spec is not None}
    selector = AttributeSelection().with_settings(given)
    selector.check_pair()
    return selector.with_settings({_path_of(name, selector): value for name, value in (settings or {}).items()})


def _path_of(name: str, selector: AttributeSelection) -> str:
    """An option needs `evaluator.` or `search.` before its name only if both have it."""
    if split_path(name)[0].lower() in ("evaluator", "search"):
        return name
    paths, errors = [], []
    for member in selector.members():
        try:
            member.option_named(name)
            paths.append(f"{member.kind}.{name}")
        except OptionError as error:
            errors.append(str(error))
    if len(paths) != 1:
        both = f"The evaluator and the search both have an option {name!r}. Write {' or '.join(paths)}."
        raise OptionError(" ".join(errors) or both)
    return paths[0]


def _data(
    source: Any, selector: AttributeSelection, filters: list[Filter], options: DataOptions
) -> tuple[Dataset, Dataset]:
    """All the attributes, and those that are used. With a class, they are taken as a classifier would take them."""
    if not means_no_class(options.get("class_attribute")):
        data = training_data(source, **options, learners=[behind_filters(make_learner("ZeroR"), filters)])
        return data.whole, data.used
    if selector.evaluator.is_supervised:
        raise OptionError(f"{selector.evaluator.name} needs a class. Choose one with {control('--class')}.")
    whole = first_batch(filters, source, "none", options.get("reading"))
    return whole, kept_attributes(whole, options.get("ignore"), options.get("inputs"))
