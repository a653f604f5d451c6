"""An evaluation's predictions as a table."""

from dataclasses import replace

import numpy as np

from arffkit.dataset.attribute import Attribute
from arffkit.dataset.dataset import Dataset
from arffkit.evaluation.result import Result


def predictions_dataset(result: Result) -> Dataset:
    """The rows in file order. Attributes that were ignored, such as an identifier, come last."""
    tested, task = result.tested, result.task
    actual, predicted = (np.where(ids < 0, np.nan, ids) for ids in (task.test.classes[tested.rows], tested.classes))
    columns = {
        Attribute("row"): tested.rows + 1,
        **({Attribute("fold"): tested.folds + 1} if task.mode.fold_count > 1 else {}),
        Attribute("actual", "nominal", task.labels): actual,
        Attribute("predicted", "nominal", task.labels): predicted,
        Attribute("error", "nominal", ("no", "yes")): np.minimum(np.abs(actual - predicted), 1),
        **{Attribute(f"probability_{label}"): tested.distributions[:, at] for at, label in enumerate(task.labels)},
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
