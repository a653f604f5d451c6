"""Changing the open data. Each change writes an ARFF file and opens that, so a command can repeat any run on it."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from arffkit.api.filtering import fit_filter
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.labels import likely_class
from arffkit.errors import DataError, OptionError, listed, note, warn
from arffkit.explorer.attempts import attempt
from arffkit.explorer.opened import OpenedData, parse_reading
from arffkit.filters.base import Filter, make_filter
from arffkit.filters.changes import Changes
from arffkit.filters.fitted import FittedFilter, relation_suffix
from arffkit.filters.history import check_same_scale
from arffkit.formats.files import read_data, write_data
from arffkit.formats.options import ReadOptions
from arffkit.formats.pair import data_name
from arffkit.reports.filtering import filtering_text


def versioned_name(path: Path, version: str) -> str:
    return f"{data_name(path)}-{version}.arff"


def filtered(opened: OpenedData, spec: str, settings: dict[str, str], without_class: bool, path: Path) -> OpenedData:
    """The data after a filter, as `arffkit filter` writes it. A worker does this, so `opened` need have no rows."""
    data = attempt(opened.read_again, opened.typed).value.data  # The notes on reading it were shown when it was opened.
    fitted = _fit(make_filter(spec, settings), opened, data, without_class)
    output, scheme = fitted.output, fitted.options
    _check_unticked(opened, output, scheme.name)
    if output.class_index is None and data.class_index is not None and data.class_attribute.name in output.names:
        output = output.with_class(data.class_attribute.name)
    version = changed(opened, output, scheme.short_scheme, path, [replace(fitted)])  # This copy holds no rows.
    _scheme, *facts = filtering_text([(fitted, Changes.between(data, output))], {}).strip().splitlines()
    if output.class_index is None and version.data.class_index is not None:
        facts.append(f"The class is now {version.data.class_attribute.name!r}")
    note(f"Applied {version.change}. " + "; ".join(" ".join(fact.split()) for fact in facts))
    return version


def _fit(scheme: Filter, opened: OpenedData, data: Dataset, without_class: bool) -> FittedFilter:
    """A filter for text reads the file itself, since a table's text was taken as labels when it was opened."""
    reading, class_attribute = parse_reading(opened.typed)
    if scheme.reads_text:
        return fit_filter(
            scheme, opened.path, class_attribute="none" if without_class else class_attribute, reading=reading
        )
    return fit_filter(scheme, data, class_attribute="none" if without_class else None)


def _check_unticked(opened: OpenedData, output: Dataset, filter_name: str) -> None:
    """A filter sees every attribute, so one that is ignored could come back into use under other names."""
    names = set(output.names)
    if (gone := sorted(opened.ignored - names)) and names - set(opened.data.names):
        raise OptionError(
            f"{filter_name} would make new attributes from the unticked {listed(map(repr, gone))}, and those would "
            "be in use. Press Remove unticked first, or tick them."
        )


def changed(
    opened: OpenedData, data: Dataset, change: str, path: Path, filters: Sequence[FittedFilter] = ()
) -> OpenedData:
    """Write the changed data, and open it. A test set goes through the same `filters`."""
    write_data(data, path)
    version = replace(opened_after(opened, path, data, change), filters=(*opened.filters, *filters))
    if not opened.test:
        return version
    try:
        return _with_converted_test(version, opened.test, parse_reading(opened.typed)[0], opened.data, filters)
    except DataError as error:
        warn(f"The test set is dropped, since it cannot be changed in the same way. {error}")
        return version


def opened_after(opened: OpenedData, path: Path, data: Dataset, change: str) -> OpenedData:
    """Open the ARFF file that `data` was written to. It keeps its class and ticks, and Undo leads back to `opened`."""
    is_default = data.class_index in (None, likely_class(replace(data, class_index=None, headerless=False)))
    return replace(
        OpenedData.read(path, {} if is_default else {"class_attribute": data.class_attribute.name}),
        unticked=opened.unticked & set(data.names),
        allows_identifiers=opened.allows_identifiers,
        before=opened.without_rows(),
        change=change,
        filters=opened.filters,
    )


def with_later_test(opened: OpenedData, path: Path, typed: dict[str, str]) -> OpenedData:
    """Give changed data a test set. The filters so far are applied to it, unless it shows that they have been."""
    reading, first = parse_reading(typed)[0], opened.original.data
    if opened.filters and not _is_filtered(path, reading, opened):
        header = opened.filters[0].header
        test = read_data(path, reading, like=header)
        check_same_scale(header, test, path.name)
        _refuse_filtered_numbers(path, test, opened)
        return _with_converted_test(opened, path, reading, header, opened.filters)
    return _with_converted_test(opened, path, reading, opened.data if opened.filters else first, ())


def _is_filtered(path: Path, reading: ReadOptions, opened: OpenedData) -> bool:
    """Whether its relation name records the last filter, or it has the attributes that only the filtered data has."""
    test = read_data(path, reading)
    has_new_names = set(test.names) == set(opened.data.names) != set(opened.filters[0].header.names)
    return has_new_names or test.relation.endswith(relation_suffix(opened.filters[-1].options))


def _refuse_filtered_numbers(path: Path, test: Dataset, opened: OpenedData) -> None:
    """A table keeps no record of its filters. It is suspect if they move its numbers away from the training data's."""
    train, converted = read_data(opened.path), _through(opened.filters, test)
    gains = []
    for name in set(test.names) & set(train.names):
        if all(data.attributes[data.index_of(name)].is_number for data in (train, test, converted)):
            wanted, before, after = (_quantiles(data, name) for data in (train, test, converted))
            if (spread := wanted.std()) > 0 and not np.allclose(before, after, atol=0, equal_nan=True):
                gains.append((np.abs(after - wanted).mean() - np.abs(before - wanted).mean()) / spread)
    # The limit is about twice what chance gives a sample of this size.
    if gains and np.mean(gains) > 2 / np.sqrt(len(test)):
        names = listed(fitted.options.name for fitted in opened.filters)
        raise OptionError(
            f"{path.name} seems to have been through {names} already, and a second time would spoil it. Choose the "
            "file as it was before. To use it as it is, Save the data in Preprocess, and open the two together. "
            "If it is not filtered, press Undo there, set it as the Supplied test set, and apply the filters again."
        )


def _quantiles(data: Dataset, name: str) -> NDArray[np.float64]:
    values, shares = data.column(data.index_of(name)), np.linspace(0.025, 0.975, 20)
    known = values[np.isfinite(values)]
    return np.quantile(known, shares) if len(known) else np.full_like(shares, np.nan)


def _through(filters: Sequence[FittedFilter], data: Dataset) -> Dataset:
    for fitted in filters:
        data = fitted.apply(data)
    return data


def _with_converted_test(
    opened: OpenedData, path: Path, reading: ReadOptions, like: Dataset, filters: Sequence[FittedFilter]
) -> OpenedData:
    """The changed data needs no reading options, and they hold for both files. So the test set must need none."""
    if not filters and reading == ReadOptions():
        return opened.with_test(path)
    test = _through(filters, read_data(path, reading, like=like))
    # Each conversion gets a folder of its own, beside that of the data.
    target = Path(tempfile.mkdtemp(dir=opened.path.parents[1])) / f"{data_name(opened.path)}-test.arff"
    write_data(test, target)
    if filters:
        names = listed(fitted.options.name for fitted in filters)
        note(f"The test set {path.name} went through {names} as the training data did, and is now {target.name}.")
    return opened.with_test(target)
