"""The editor of a cost matrix: a box for each pair of classes, which together stand for the matrix's text."""

import re

from werkzeug.datastructures import MultiDict

from arffkit.dataset.dataset import Dataset

#: The editor gives each class a letter, as a confusion matrix does. With more classes, the matrix is typed as text.
_MOST_LABELS = 26
_CELLS = ".cell"


def cost_labels(data: Dataset) -> tuple[str, ...]:
    """The classes that a cost matrix for the data has a row and a column for."""
    return () if data.class_index is None else data.class_attribute.labels


def cost_cells(text: str, labels: tuple[str, ...]) -> list[list[str]] | None:
    """The texts of the boxes, or None if the matrix does not fit them."""
    rows = [row.split() for row in (text or even_costs(labels)).strip("[] ").split(";")]
    return rows if {len(rows), *map(len, rows)} == {len(labels)} and len(labels) <= _MOST_LABELS else None


def even_costs(labels: tuple[str, ...]) -> str:
    """What the editor starts with, if it can show these classes. As in Weka, every error costs 1."""
    places = range(len(labels))
    if not 0 < len(labels) <= _MOST_LABELS:
        return ""
    return _matrix_text([["0" if row == column else "1" for column in places] for row in places])


def with_matrices(form: MultiDict[str, str]) -> dict[str, str]:
    """The form's fields, with each editor's boxes as the one text that they stand for."""
    fields = form.to_dict()
    for name in (name for name in form if name.endswith(_CELLS)):
        # A cell stays one word, whatever was typed, so that the message is about that cell.
        cells = [re.sub(r"[\s,;\[\]]+", "?", cell.strip()) or "0" for cell in form.getlist(name)]
        size = round(len(cells) ** 0.5)
        fields[name.removesuffix(_CELLS)] = _matrix_text([cells[at : at + size] for at in range(0, len(cells), size)])
    return fields


def _matrix_text(rows: list[list[str]]) -> str:
    return f"[{'; '.join(map(' '.join, rows))}]"
