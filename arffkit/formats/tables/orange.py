"""The types and roles that Orange writes in a table's header.

Below the names comes a row of types and then a row of roles. A .tab file may instead put letters before each name,
as in `cD#verdict`.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError, note
from arffkit.formats.tables.numbers import is_number
from arffkit.formats.tables.table import Row

#: Orange also writes this for a missing value.
MISSING = "~"

_KINDS = {
    **dict.fromkeys(("c", "continuous", "n", "numeric"), "numeric"),
    **dict.fromkeys(("d", "discrete", "categorical"), "nominal"),
    **dict.fromkeys(("s", "string", "text"), "string"),
    **dict.fromkeys(("t", "time", "datetime", "date"), "date"),
}
_ROLE_WORDS = ("class", "meta", "ignore", "weight")
_ROLES = {spelling: role for role in _ROLE_WORDS for spelling in (role, role[0])}
_PREFIXED_NAME = re.compile(r"([cmi]|[cmi]?[CDST]|[CDST][cmi])#(.+)")

#: The cells of the two rows, and how many of the two are not blank or absent.
_TypesAndRoles = tuple[list[str], list[str], int]


class Declaration(NamedTuple):
    """What the header says of one column. Without a kind, the cells decide."""

    kind: str | None = None
    role: str = "input"
    labels: tuple[str, ...] = ()


class OrangeHeader(NamedTuple):
    names: list[str]
    declarations: list[Declaration]
    #: How many rows it takes up, without blank ones.
    rows: int


def orange_header(rows: Sequence[Row], source: str) -> OrangeHeader | None:
    """The header that these first rows form, if it is Orange's."""
    is_tab, names = source.lower().removesuffix(".gz").endswith(".tab"), rows[0].cells
    found = _rows_that_name_a_role(rows[1:3], len(names)) or _rows_just_below(rows, is_tab)
    if found:
        types, roles, count = found
        return OrangeHeader(names, _declarations(types, roles), 1 + count)
    return _prefixed_header(names) if is_tab and any(map(_PREFIXED_NAME.fullmatch, names)) else None


def _rows_that_name_a_role(rows: Sequence[Row], width: int) -> _TypesAndRoles | None:
    """A word such as `class` below a row that is mostly types is proof, whatever else the two rows hold."""
    if len(rows) < 2:
        return None
    types, roles = (_padded(row.cells, width) for row in rows)
    mostly_types = 2 * sum(cell.lower() in _KINDS for cell in types) > width
    return (types, roles, 2) if mostly_types and _names_a_role(roles) else None


def _rows_just_below(rows: Sequence[Row], is_tab: bool) -> _TypesAndRoles | None:
    """The two lines below the names, if they hold only types and roles. Either may be blank, or the second data."""
    below = {row.line - rows[0].line: row.cells for row in rows[1:3]}
    types, roles = (_padded(below.get(offset, []), len(rows[0].cells)) for offset in (1, 2))
    if not all(not cell or cell.lower() in _KINDS or " " in cell for cell in types):
        return None
    only_roles = all(word in _ROLES or "=" in word for cell in roles for word in _words(cell))
    if only_roles and _are_types_and_roles(types, roles, is_tab):
        return types, roles, (1 in below) + (2 in below)
    above_numbers = (_KINDS.get(top) == "numeric" and is_number(cell) for top, cell in zip(types, roles, strict=True))
    return (types, [""] * len(types), 1) if is_tab and any(above_numbers) else None


def _padded(cells: list[str], width: int) -> list[str]:
    return (cells + [""] * width)[:width]


def _names_a_role(cells: list[str]) -> bool:
    return any(word in _ROLE_WORDS for cell in cells for word in _words(cell))


def _words(cell: str) -> list[str]:
    """Split at spaces, except those after a backslash."""
    return [word.replace("\\ ", " ") for word in re.split(r"(?<!\\) ", cell) if word]


def _are_types_and_roles(types: list[str], roles: list[str], is_tab: bool) -> bool:
    """Letters such as c and d may be data, so they need a whole word beside them, or the extension .tab."""
    keywords = {cell.lower() for cell in types} & _KINDS.keys()
    if _names_a_role(roles):
        return is_tab or bool(keywords) or "" in roles
    return "" in roles and bool(keywords if is_tab else keywords & {"continuous", "discrete"})


def _declarations(types: list[str], roles: list[str]) -> list[Declaration]:
    return _with_one_class(list(map(_declaration, types, roles)))


def _declaration(type_cell: str, role_cell: str) -> Declaration:
    """A type is a keyword or a list of labels. As in Orange, free text is never an input."""
    labels = tuple(dict.fromkeys(_words(type_cell))) if " " in type_cell else ()
    kind = "nominal" if labels else _KINDS.get(type_cell.lower())
    roles = (_ROLES[word] for word in _words(role_cell) if word in _ROLES)
    return Declaration(kind, next(roles, "meta" if kind == "string" else "input"), labels)


def _with_one_class(declarations: list[Declaration]) -> list[Declaration]:
    """Of several classes the last is kept. The others must not become inputs, so they count as meta columns."""
    others = [index for index, item in enumerate(declarations) if item.role == "class"][:-1]
    return [item._replace(role="meta") if index in others else item for index, item in enumerate(declarations)]


def _prefixed_header(cells: list[str]) -> OrangeHeader:
    parts = [found.groups() if (found := _PREFIXED_NAME.fullmatch(cell)) else ("", cell) for cell in cells]
    types = [letters.strip("cmi") for letters, _ in parts]
    roles = [letters.strip("CDST") for letters, _ in parts]
    return OrangeHeader([name for _, name in parts], _declarations(types, roles), 1)


def with_roles(data: Dataset, declared: dict[str, Declaration]) -> Dataset:
    """Take the row weights from their column, and move the class last, where every other format expects it."""
    places = {declared[name].role: index for index, name in enumerate(data.names)}
    weight, target = places.get("weight"), places.get("class")
    order = [index for index in range(len(data.attributes)) if index not in (weight, target)]
    if weight is not None:
        data = data.with_weights(_weights(data, weight))
    if target is None:
        return data.select(order)
    if order and target < order[-1]:
        note(f"{data.title}: moving the class, {data.names[target]!r}, to the last place.")
    return replace(data, class_index=target).select([*order, target])


def _weights(data: Dataset, index: int) -> np.ndarray:
    weights = data.column(index)
    if data.attributes[index].kind != "numeric" or np.isnan(weights).any():
        raise DataError(
            f"{data.title}: column {data.names[index]!r} has the role weight, but does not have a number in every row. "
            "Fill it in, or change its role to ignore."
        )
    return weights.copy()
