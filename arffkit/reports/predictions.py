"""Predictions as a table."""

from dataclasses import replace
from typing import Any

import numpy as np

from arffkit.dataset.attribute import Attribute
from arffkit.dataset.columns import Column, columns_of, rearranged
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.labels import texts_of
from arffkit.evaluation.result import BaseResult
from arffkit.saving.records import Floats, Indices


def labelled_dataset(data: Dataset, labels: tuple[str, ...], classes: Indices, probabilities: Floats) -> Dataset:
    """All the data's own columns, then `predicted` and a probability for each label."""
    taken = set(data.names)
    columns = [
        Column(Attribute(_free_name("predicted", taken), "nominal", labels), np.where(classes < 0, np.nan, classes)),
        *(
            Column(Attribute(_free_name(f"probability_{label}", taken)), probabilities[:, at])
            for at, label in enumerate(labels)
        ),
    ]
    return replace(rearranged(data, [*range(len(data.attributes)), *columns]), source="", origin=None)


def row_dicts(data: Dataset) -> list[dict[str, Any]]:
    """Each row as plain values by column name, with None for what is missing."""

    def cells(column: Column) -> list[Any]:
        if column.attribute.kind == "numeric":
            return column.values.tolist()
        distinct, codes = texts_of(column)
        return np.array([*distinct, None], object)[codes].tolist()

    names = data.names
    return [dict(zip(names, row, strict=True)) for row in zip(*map(cells, columns_of(data)), strict=True)]


def predictions_dataset(result: BaseResult) -> Dataset:
    """The rows in file order. Attributes that were ignored, such as an identifier, come last."""
    tested, task = result.tested, result.task
    actual, predicted = (np.where(ids < 0, np.nan, ids) for ids in (task.test.classes[tested.rows], tested.classes))
    columns = {
        Attribute("row"): tested.rows + 1,
        **({Attribute("fold"): tested.folds + 1} if task.mode.fold_count > 1 else {}),
        Attribute("actual", "nominal", task.labels): actual,
        Attribute("predicted", "nominal", task.labels): predicted,
        Attribute("error", "nominal", ("no", "yes")): np.minimum(np.abs(actual - predicted), 1),
        **{Attribute(f"probability_{label}"): tested.probabilities[:, at] for at, label in enumerate(task.labels)},
    }
    taken = {attribute.name for attribute in columns}
    carried = [replace(item, name=_free_name(item.name, taken)) for item in task.ignored.attributes]
    values = np.column_stack([*columns.values(), task.ignored.take(tested.rows).dense()])[np.argsort(tested.rows)]
    objects = {len(columns) + column: items for column, items in task.ignored.objects.items()}
    return Dataset(f"{task.test.relation}_predictions", (*columns, *carried), values, np.ones(len(values)), objects)


def _free_name(name: str, taken: set[str]) -> str:
    while name in taken:
        name += "_"
    taken.add(name)
    return name
