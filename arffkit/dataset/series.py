"""One pandas column as an attribute and its values."""

from typing import Any

import numpy as np
import pandas as pd

from arffkit.dataset.attribute import DEFAULT_DATE_FORMAT, Attribute
from arffkit.dataset.columns import Column
from arffkit.dataset.labels import Texts, date_unit, number_text
from arffkit.errors import DataError

_LARGEST_EXACT_INTEGER = 2**53
_ROUND_OR_TEXT = "Round it with .astype(float), or keep it as text with .astype(str)."


def label_text(value: Any) -> str:
    """A category or a column name as text. 1 and 1.0 are the same label."""
    return number_text(value) if isinstance(value, float) else str(value)


def series_column(name: str, series: pd.Series) -> Column:
    dtype = series.dtype
    if isinstance(dtype, pd.CategoricalDtype):
        return _categories(name, series.array)
    if isinstance(dtype, pd.StringDtype):
        return _strings(name, series)
    convert = {"f": _floats, "i": _integers, "u": _integers, "b": _booleans, "M": _dates}.get(dtype.kind, _objects)
    return convert(name, series)


def inexact(name: str, problem: str, cure: str) -> DataError:
    """The error for a column that ARFF cannot hold exactly."""
    return DataError(f"Column {name!r} {problem}, which ARFF cannot hold exactly. {cure}")


def _as_floats(series: pd.Series) -> Any:
    if series.dtype == object:
        return series.to_numpy(na_value=np.nan).astype(np.float64)
    if isinstance(series.dtype, np.dtype):
        return series.to_numpy(np.float64)
    return series.to_numpy(np.float64, na_value=np.nan)


def _floats(name: str, series: pd.Series) -> Column:
    values = _as_floats(series)
    if series.dtype == np.longdouble and not np.array_equal(values, series.to_numpy(), equal_nan=True):
        raise inexact(name, "has numbers finer than 64 bits", "Round them with .astype(float).")
    return Column(Attribute(name), values)


def _integers(name: str, series: pd.Series) -> Column:
    values = _as_floats(series)
    large = np.abs(values) >= _LARGEST_EXACT_INTEGER
    for number in series[large].tolist() if large.any() else ():
        if not isinstance(number, float) and abs(int(number)) > _LARGEST_EXACT_INTEGER:
            raise inexact(name, f"has the integer {number}, beyond 2^53", _ROUND_OR_TEXT)
    return Column(Attribute(name), values)


def _decimals(name: str, series: pd.Series) -> Column:
    """A Decimal is held if the nearest double is written with the same digits."""
    for number in series.dropna().unique():
        if type(number)(repr(float(number))) != number:
            raise inexact(name, f"has the decimal {number}", _ROUND_OR_TEXT)
    return _floats(name, series)


def _booleans(name: str, series: pd.Series) -> Column:
    return Column(Attribute(name, "nominal", ("False", "True")), _as_floats(series))


def _categories(name: str, array: Any) -> Column:
    labels = [label_text(category) for category in array.categories.tolist()]
    if len(set(labels)) < len(labels):
        raise inexact(name, "has different categories with the same text", "Rename one of them.")
    return Texts(labels, array.codes).column(name, "nominal")


def _strings(name: str, series: pd.Series) -> Column:
    if series.dtype == object:  # pandas' own table of Python strings takes a NUL for the end of the text
        places: dict[str, int] = {}
        codes = [places.setdefault(text, len(places)) if isinstance(text, str) else -1 for text in series.tolist()]
        return Texts(list(places), np.array(codes, np.intp)).column(name, "string")
    codes, distinct = series.array.factorize()
    return Texts(distinct.tolist(), np.asarray(codes)).column(name, "string")


def _dates(name: str, series: pd.Series) -> Column:
    known = series.dropna() if series.dtype == object else series.dropna().iloc[:1]
    zones = {getattr(moment, "tzinfo", None) is not None for moment in known}
    if len(zones) > 1:
        raise inexact(name, "mixes times with and without a zone", "Use pandas.to_datetime(column, utc=True).")
    moments = pd.DatetimeIndex(pd.to_datetime(series, utc=True)).tz_localize(None).to_numpy()
    rounded, missing = moments.astype("datetime64[ms]"), np.isnat(moments)
    if ((rounded != moments) & ~missing).any():
        raise inexact(name, "has times finer than a millisecond", "Round them with .dt.round('ms').")
    values = np.where(missing, np.nan, rounded.view(np.int64))
    zoned = True in zones or isinstance(series.dtype, pd.DatetimeTZDtype)
    pattern = DEFAULT_DATE_FORMAT + (".SSSZ" if zoned else ".SSS" if date_unit(values) == "ms" else "")
    return Column(Attribute(name, "date", date_format=pattern), values)


def _objects(name: str, series: pd.Series) -> Column:
    """Convert a column of Python objects according to the type of its cells."""
    series = series.astype(object)
    known = series.dropna()
    converters = {
        "empty": _strings,
        "string": _strings,
        "boolean": _booleans,
        "floating": _floats,
        "integer": _integers,
        "mixed-integer-float": _integers,
        "decimal": _decimals,
        "date": _dates,
        "datetime": _dates,
        "datetime64": _dates,
    }
    convert = converters.get(pd.api.types.infer_dtype(known))
    if convert is None:
        kinds = " and ".join(sorted({type(cell).__name__ for cell in known}))
        raise inexact(name, f"has values of type {kinds}", "Convert it to numbers, or to text with .astype(str).")
    try:
        return convert(name, series)
    except OverflowError as error:
        raise inexact(name, "has an integer beyond 2^53", _ROUND_OR_TEXT) from error
