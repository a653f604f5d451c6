"""The tested rows over two attributes, coloured by cluster."""

from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from arffkit.boundaries.plane import axis_columns
from arffkit.boundaries.separation import MOST_LABELS, can_be_axis
from arffkit.clusterers.base import Assignments, FilteredClusterModel
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError, counted
from arffkit.evaluation.clustering import BaseClusterResult
from arffkit.reports.plots import figures
from arffkit.reports.plots.captions import data_name
from arffkit.reports.plots.lettering import lettered
from arffkit.reports.plots.palette import MOST_CLASSES
from arffkit.reports.plots.points import check_drawn, class_marks, draw_by_class, frame_points
from arffkit.reports.predictions import with_clusters


def plot_clusters(
    result: BaseClusterResult, x: str | int | None = None, y: str | int | None = None, ax: Axes | None = None
) -> Axes:
    """An axis that is not named is one of the inputs that best separate the clusters."""
    rows, present = _rows_with_clusters(result), np.flatnonzero(result.sizes).tolist()
    title = result.task.test.title
    if not 0 < len(present) <= MOST_CLASSES:
        raise DataError(
            f"{title}: the rows fall into {len(present):,} clusters, and a picture can show from 1 to {MOST_CLASSES}. "
            "Ask for another number of clusters."
        )
    columns = _axis_columns(rows, set(result.tested_model.unfiltered.header.names), x, y)
    values, attributes = rows.select(columns).dense(), [rows.attributes[column] for column in columns]
    check_drawn(values, title, attributes)

    ax = figures.axes_or_new(ax, 7.6, max(5.4, 1.6 + 0.18 * len(present)))
    points, size = frame_points(ax, attributes, values)
    draw_by_class(ax, points, rows.classes, size)

    names = [f"{result.tested_model.labels[number]} ({result.sizes[number]:,})" for number in present]
    figures.side_legend(ax, [Line2D([], [], **class_marks(number, 6)) for number in present], names)
    subject = f"{result.model.options.short_scheme} on {data_name(result.task.train)}"
    tested = "" if result.task.test is result.task.whole else counted(len(rows), "test row")
    figures.set_title(ax, subject, tested)
    return lettered(ax)


def _rows_with_clusters(result: BaseClusterResult) -> Dataset:
    """The rows that have a cluster, which is their class. After filters, they are the filters' output."""
    model, rows, clusters = result.tested_model, result.task.test, result.clusters
    if isinstance(model, FilteredClusterModel):
        rows, kept = model.filter.convert_with_rows(model.matched(rows))
        clusters = clusters[kept]
    table = with_clusters(rows, model.labels, Assignments(clusters))
    return replace(table, class_index=len(rows.attributes), source=result.task.test.title).labelled()


def _axis_columns(rows: Dataset, inputs: set[str], x: str | int | None, y: str | int | None) -> list[int]:
    """An ignored attribute is an axis only if it is named, or if the inputs are too few."""
    own = rows.select(rows.inputs)
    named = [None if axis is None else own.names[own.index_of(axis)] for axis in (x, y)]
    usable = [index for index in rows.inputs if can_be_axis(rows, index)]
    if len(usable) < 2:
        raise DataError(
            f"{rows.title}: a picture of the clusters needs two attributes, each numeric, a date, or nominal with at "
            f"most {MOST_LABELS} labels. Choose other data."
        )
    wanted = inputs | set(filter(None, named))
    offered = [index for index, name in enumerate(own.names) if name in wanted]
    offered = offered if len(set(offered) & set(usable)) >= 2 else rows.inputs
    return [offered[place] for place in axis_columns(rows.select([*offered, rows.class_column]), *named)]
