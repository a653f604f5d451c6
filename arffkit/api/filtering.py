"""`fit_filter`, and the work of `arffkit filter`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.errors import OptionError, note, warn
from arffkit.evaluation.training_data import Names, as_list
from arffkit.filters.base import Filter, filter_specs, make_filter
from arffkit.filters.changes import Changes
from arffkit.filters.fitted import FittedFilter, with_whole_dates
from arffkit.filters.history import leaks
from arffkit.filters.multi import FittedInTurn, MultiFilter, fit_in_turn
from arffkit.formats.files import as_dataset
from arffkit.formats.free_text import with_text_as_strings
from arffkit.formats.options import ReadOptions
from arffkit.formats.tables.conventions import TableConventions, numbered_labels, with_conventions
from arffkit.runtime.threads import using_jobs
from arffkit.schemes.scheme import warn_of_idle_options


class FilteredFiles(NamedTuple):
    #: Each fitted filter, with what it did to the first file.
    steps: list[tuple[FittedFilter, Changes]]
    #: The filtered rows of each file.
    outputs: list[Dataset]


def fit_filter(
    filters: Any,
    train: Any,
    *,
    settings: Mapping[str, Any] | None = None,
    class_attribute: str | int | None = None,
    reading: ReadOptions | None = None,
    jobs: int | None = None,
) -> FittedFilter:
    """Fit a filter such as "Discretize -B 5", or a list of them in turn, to a Dataset, a DataFrame or a path.

    The result's `output` is the filtered data, and its `apply` filters other data in the same way. The class defaults
    as in `evaluate`, and `class_attribute="none"` means that there is none. `settings` changes one filter's options.
    """
    schemes = _made(filters, settings)
    data = first_batch(schemes, train, class_attribute, reading)
    with using_jobs(jobs):
        members, output = fit_in_turn(schemes, data)
    warn_of_class_in_components(data, members)
    if len(members) == 1:
        return members[0].holding(output)
    return FittedInTurn(MultiFilter(tuple(schemes)), data.header(), members).holding(output)


def filter_files(
    filters: Sequence[str],
    sources: Sequence[str],
    settings: Mapping[str, Any],
    class_attribute: str | None,
    reading: ReadOptions,
) -> FilteredFiles:
    """Fit the filters in turn to the first file, and put any others through them as later batches."""
    schemes = _made(filters, settings)
    first = data = first_batch(schemes, sources[0], class_attribute, reading)
    later = [as_dataset(source, reading, like=first) for source in sources[1:]]
    steps = []
    for scheme in schemes:
        fitted, output = scheme.fit_transform(data)
        steps.append((fitted, Changes.between(data, output)))
        data, later = output, [fitted.convert(fitted.matched(batch)) for batch in later]
    warn_of_class_in_components(first, [fitted for fitted, _ in steps])
    _note_moved_class(first, data)
    note_leak(data)
    shared = TableConventions(training_labels=numbered_labels(data))  # libsvm format numbers their labels alike
    return FilteredFiles(steps, [with_conventions(with_whole_dates(batch), shared) for batch in (data, *later)])


def _made(filters: Any, settings: Mapping[str, Any] | None) -> list[Filter]:
    specs = filter_specs(filters)
    if not specs:
        raise OptionError(f"There is no filter to apply. Give one with {control('--filter')}.")
    if settings and len(specs) > 1:
        raise OptionError(
            f"With several filters, {control('--set')} is ambiguous. Write each one's flags after its name."
        )
    schemes = [make_filter(spec, settings) for spec in specs]
    for scheme in schemes:
        warn_of_idle_options([scheme])
    return schemes


def means_no_class(class_attribute: str | int | None) -> bool:
    return isinstance(class_attribute, str) and class_attribute.lower() == "none"


def first_batch(
    schemes: Sequence[Filter], source: Any, class_attribute: str | int | None, reading: ReadOptions | None
) -> Dataset:
    """The data as these filters take it, with its class chosen."""
    has_no_class = means_no_class(class_attribute)
    chosen = None if has_no_class else class_attribute
    data = as_dataset(source, reading, class_attribute=chosen)
    if any(scheme.reads_text for scheme in schemes):
        data = with_text_as_strings(data, source, reading, chosen)
    return replace(data, class_index=None) if has_no_class else data.with_class()


def kept_attributes(data: Dataset, ignore: Names, inputs: Names) -> Dataset:
    """Data with no class, less the attributes that `ignore` or `inputs` leaves out."""
    wanted = set(data.indices_of(as_list(inputs)) or data.inputs) - set(data.indices_of(as_list(ignore)))
    if not wanted:
        raise OptionError(f"{data.title}: no attribute is left. Leave out fewer.")
    return data if len(wanted) == len(data.attributes) else data.select(sorted(wanted))


def warn_of_class_in_components(data: Dataset, fitted: Sequence[FittedFilter]) -> None:
    """With no class chosen, the attribute that would be the class goes into any principal components."""
    name = data.names[-1]
    if data.class_index is None and any(
        "PrincipalComponents" in it.scheme and name in it.header.names for it in fitted
    ):
        warn(
            f"{data.title}: with no class, {name!r} goes into the principal components as any input does. If it is "
            f"to be predicted, they give it away: keep it out with {control('--class', name)}."
        )


def _note_moved_class(before: Dataset, after: Dataset) -> None:
    """A file does not record its class, so the next command would take another attribute for it."""
    if before.class_index is None:
        return
    if after.class_index is None:
        note(f"The class, {before.class_attribute.name!r}, is not in the output.")
    elif before.class_index == len(before.attributes) - 1 and after.class_index != len(after.attributes) - 1:
        name = after.class_attribute.name
        note(f"The class is no longer the last attribute. When you use the output, give {control('--class', name)}.")


def note_leak(output: Dataset) -> None:
    """Only an ARFF file keeps the relation name, from which an evaluation would warn of this."""
    if output.class_index is not None and (found := leaks(output)):
        note(
            f"Do not cross-validate or split the output: after {found[0].filter.spec.split()[0]}, {found[0].reason}. "
            f"For an honest score, evaluate the unfiltered data with {control('--filter')}."
        )
