"""Predictions as a table."""

from dataclasses import replace
from typing import Any

import numpy as np

from arffkit.clusterers.base import Assignments
from arffkit.dataset.attribute import Attribute
from arffkit.dataset.columns import Column, columns_of, rearranged
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.labels import texts_of
from arffkit.evaluation.result import BaseClassificationResult, BaseRegressionResult, BaseResult
from arffkit.learners.model import ClassificationModel, Model
from arffkit.saving.records import Floats, Indices


def with_predictions(data: Dataset, model: Model) -> Dataset:
    """All the data's own columns, then `predicted` and a probability for each label."""
    if isinstance(model, ClassificationModel):
        classes, probabilities = model.predict_with_proba(data)
        added = {Attribute("predicted", "nominal", model.labels): _codes(classes)}
        added |= _probability_columns(model.labels, probabilities)
    else:
        added = {Attribute("predicted"): model.predict(data)}
    return _extended(data, added)


def with_clusters(data: Dataset, labels: tuple[str, ...], assigned: Assignments) -> Dataset:
    """All the data's own columns, then `cluster`, and a probability for each cluster if the model has any."""
    added = {Attribute("cluster", "nominal", labels): _codes(assigned.clusters)}
    if assigned.memberships is not None:
        added |= _probability_columns(labels, assigned.memberships)
    return _extended(data, added)


def _extended(data: Dataset, added: dict[Attribute, Floats]) -> Dataset:
    taken = set(data.names)
    columns = [Column(replace(item, name=_free_name(item.name, taken)), values) for item, values in added.items()]
    table = rearranged(data, [*range(len(data.attributes)), *columns])
    return replace(table, source="", origin=None)


def _codes(classes: Indices) -> Floats:
    return np.where(classes < 0, np.nan, classes)


def _probability_columns(labels: tuple[str, ...], probabilities: Floats) -> dict[Attribute, Floats]:
    return {Attribute(f"probability_{label}"): probabilities[:, at] for at, label in enumerate(labels)}


def row_dicts(data: Dataset) -> list[dict[str, Any]]:
    """Each row as plain values by column name, with None for what is missing."""

    def cells(column: Column) -> list[Any]:
        if column.attribute.kind == "numeric":
            return column.values.tolist()
        distinct, codes = texts_of(column)
        return np.array([*distinct, None], object)[codes].tolist()

    names = data.names
    return [dict(zip(names, row, strict=True)) for row in zip(*map(cells, columns_of(data)), strict=True)]


def label_predictions(result: BaseClassificationResult) -> Dataset:
    tested, labels = result.tested, result.labels
    actual, predicted = _codes(result.task.test.classes[tested.rows]), _codes(tested.classes)
    answers = {
        Attribute("actual", "nominal", labels): actual,
        Attribute("predicted", "nominal", labels): predicted,
        Attribute("error", "nominal", ("no", "yes")): np.minimum(np.abs(actual - predicted), 1),
    }
    return _tested_rows(result, answers | _probability_columns(labels, tested.probabilities))


def number_predictions(result: BaseRegressionResult) -> Dataset:
    actual, predicted = result.tested.actual(result.task.test), result.tested.numbers
    answers = {Attribute("actual"): actual, Attribute("predicted"): predicted, Attribute("error"): predicted - actual}
    return _tested_rows(result, answers)


def _tested_rows(result: BaseResult, answers: dict[Attribute, Floats]) -> Dataset:
    """The rows in file order. Attributes that were ignored, such as an identifier, come last."""
    tested, task = result.tested, result.task
    folds = {Attribute("fold"): tested.folds + 1} if task.mode.fold_count > 1 else {}
    columns = {Attribute("row"): tested.rows + 1, **folds, **answers}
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
