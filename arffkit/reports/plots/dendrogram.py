"""The merges of a hierarchy, with a tree for each cluster."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D

from arffkit.clusterers.hierarchy.learner import Forest, HierarchyModel
from arffkit.controls import control
from arffkit.errors import OptionError
from arffkit.evaluation.clustering import BaseClusterResult
from arffkit.reports.plots import figures
from arffkit.reports.plots.captions import data_name
from arffkit.reports.plots.lettering import SMALL, lettered, shortened
from arffkit.reports.plots.palette import FAINT, MOST_CLASSES, class_colour

_MOST_NAMED_LEAVES, _MOST_IN_LEGEND = 60, min(20, MOST_CLASSES)


def plot_dendrogram(result: BaseClusterResult, ax: Axes | None = None) -> Axes:
    """Each merge is drawn at the height of its link. The trees are those of the full model."""
    model = result.model.unfiltered
    if not isinstance(model, HierarchyModel):
        cure = control("--clusterer", "HierarchicalClusterer")
        raise OptionError(f"{model.options.name} makes no hierarchy, so it has no dendrogram. Use {cure}.")
    ax, order = figures.axes_or_new(ax, 9, 4.8), _leaf_order(model.forest)
    _draw_trees(ax, model, order)
    _name_leaves(ax, model, order)
    ax.set_ylabel(f"{model.options.linkage.capitalize()} link")
    ax.grid(axis="y", color=FAINT)
    figures.lighten_frame(ax)
    if model.n_clusters <= _MOST_IN_LEGEND:
        handles = [Line2D([], [], color=class_colour(number)) for number in range(model.n_clusters)]
        sizes = np.bincount(model.forest.clusters)
        figures.side_legend(ax, handles, [f"{name} ({size:,})" for name, size in zip(model.labels, sizes, strict=True)])
    figures.set_title(ax, f"{model.options.short_scheme} on {data_name(result.task.train)}")
    return lettered(ax)


def _leaf_order(forest: Forest) -> list[int]:
    """The rows from left to right, as in the printed trees."""
    count, children = len(forest.clusters), forest.children.tolist()
    order, stack = [], forest.roots[::-1]
    while stack:
        if (node := stack.pop()) < count:
            order.append(node)
        else:
            stack += children[node - count][::-1]
    return order


def _draw_trees(ax: Axes, model: HierarchyModel, order: list[int]) -> None:
    count, clusters = len(order), model.forest.clusters
    across, up, brackets = np.argsort(order).tolist(), [0.0] * count + model.links.tolist(), []
    for node, (first, second) in enumerate(model.forest.children.tolist(), count):
        left, right = across[first], across[second]
        brackets.append([(left, up[first]), (left, up[node]), (right, up[node]), (right, up[second])])
        across.append((left + right) / 2)
    colours = [class_colour(cluster) for cluster in clusters[model.merges[:, 0]]]
    ax.add_collection(LineCollection(brackets, colors=colours, linewidths=1.3 if count <= 200 else 0.6))
    alone = [root for root in model.forest.roots if root < count]
    dots = [class_colour(cluster) for cluster in clusters[alone]]
    ax.scatter([across[row] for row in alone], [0] * len(alone), s=16, color=dots, clip_on=False, zorder=3)
    margin = 0.5 + count / 100
    ax.set(xlim=(-margin, count - 1 + margin), ylim=(min(up), 1.05 * max(up) or 1))


def _name_leaves(ax: Axes, model: HierarchyModel, order: list[int]) -> None:
    """A leaf is named by the row's first string, or else by its number from 1."""
    if len(order) > _MOST_NAMED_LEAVES:
        ax.set(xticks=[], xlabel=f"{len(order):,} rows")
        return
    has_names = any(attribute.kind == "string" for attribute in model.header.attributes)
    names = [shortened(model.leaves[row], 90) if has_names else str(row + 1) for row in order]
    ax.set_xticks(range(len(order)), names, rotation=90 * (has_names or len(order) > 25), fontsize=SMALL - 1)
    ax.set_xlabel("Row")
