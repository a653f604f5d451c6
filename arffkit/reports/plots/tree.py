"""A decision tree, as a picture or in Graphviz's dot language."""

from collections import Counter

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_hex

from arffkit.controls import control, current_interface
from arffkit.errors import DataError, counted
from arffkit.evaluation.result import BaseResult
from arffkit.reports.plots import figures
from arffkit.reports.plots.captions import subject
from arffkit.reports.plots.lettering import SMALL, lettered
from arffkit.reports.plots.palette import GREY, class_colour, class_tint
from arffkit.reports.plots.tree_layout import PADDING, Layout, downward, sideways
from arffkit.reports.plots.tree_nodes import DrawnNode, tree_nodes

MOST_LEAVES = 150
#: In points. A wider tree is laid on its side.
_WIDEST_DOWNWARD, _WIDEST = 760, 3000
_SMALLEST_TEXT = 5


def plot_tree(result: BaseResult, ax: Axes | None = None, *, depth: int | None = None) -> Axes:
    """The tree built from all the training data, or only its first `depth` levels."""
    nodes = tree_nodes(result.model, depth)
    layout = _layout(nodes)
    margins = (max(layout.width, 360) + 16, layout.height + 48)
    fitted = ax is None
    ax = figures.axes_or_new(ax, *(side / figures.POINTS_PER_INCH for side in margins))
    width, height = (margins[0] - 16, layout.height) if fitted else figures.size_in_points(ax)
    scale = min(1, width / layout.width, height / layout.height)
    if scale * SMALL < _SMALLEST_TEXT:
        raise DataError("The tree is too large for these axes. Give larger ones or none, or draw its top with depth=2.")
    spare = (width / scale - layout.width) / 2
    ax.set(xlim=(-spare, layout.width + spare), ylim=(height / scale, 0))
    ax.set_axis_off()
    _draw(ax, layout, scale * SMALL)
    leaves = counted(sum(node.hidden or not node.children for node in nodes), "leaf", "leaves")
    counts = any(node.majority is not None and node.text.endswith(")") for node in nodes)
    key = "A leaf shows its class (training rows / those of other classes)" * counts
    if not result.model.labels:
        key = "A leaf shows its prediction, as in the model's text"
    figures.set_title(ax, f"{subject(result)}: {leaves}", key, width=width)
    return lettered(ax)


def _layout(nodes: list[DrawnNode]) -> Layout:
    leaves = sum(not node.children for node in nodes)
    if leaves <= MOST_LEAVES:
        layout = downward(nodes)
        layout = layout if layout.width <= _WIDEST_DOWNWARD else sideways(nodes)
        if layout.width <= _WIDEST:
            return layout
    raise DataError(
        f"The tree has {leaves:,} leaves and {max(node.depth for node in nodes)} levels, too many to draw legibly. "
        f"{_cure(nodes)} to get it all for Graphviz."
    )


def _cure(nodes: list[DrawnNode]) -> str:
    """Advice on the greatest depth that is sure to be legible."""
    ends, leaves = Counter(node.depth for node in nodes), Counter(node.depth for node in nodes if not node.children)
    fitting = [n for n in range(1, 8) if ends[n] + sum(leaves[above] for above in range(n)) <= MOST_LEAVES]
    whole = "use Save and repeat" if current_interface() == "page" else "end the output's name in .dot"
    return (
        f"Draw its top with {control('--depth', max(fitting))}, or {whole}" if fitting else whole[0].upper() + whole[1:]
    )


def _draw(ax: Axes, layout: Layout, size: float) -> None:
    ax.add_collection(LineCollection(layout.lines, colors=GREY, linewidths=0.9, zorder=1), autolim=False)
    plain: figures.Style = {"ha": "center", "va": "center", "size": size, "color": "black", "in_layout": False}
    for (x, y), text in layout.conditions:
        ax.text(x, y, text, bbox={"facecolor": "white", "edgecolor": "none", "pad": 1}, **plain)
    for node, (x, y), text in layout.boxes:
        box = {"boxstyle": f"{'round' if node.majority is None else 'square'},pad={PADDING / SMALL}"}
        ax.text(x, y, text, bbox={**box, **_colours(node), "linestyle": "--" if node.hidden else "-"}, **plain)


def _colours(node: DrawnNode) -> dict[str, str]:
    if node.majority is None:
        return {"facecolor": "#f5f5f5", "edgecolor": GREY}
    return {"facecolor": to_hex(class_tint(node.majority, 0.35)), "edgecolor": class_colour(node.majority)}


def tree_dot(result: BaseResult, *, depth: int | None = None) -> str:
    """The tree in Graphviz's dot language, whatever its size."""
    numbers = {node: number for number, node in enumerate(tree_nodes(result.model, depth))}
    lines = ["digraph tree {", '  node [shape=box, fontname="sans-serif"]', '  edge [fontname="sans-serif"]']
    for node, number in numbers.items():
        style = "filled,rounded" if node.majority is None else "filled"
        fill, edge = _colours(node).values()
        lines.append(
            f'  n{number} [label={_quoted(node.caption)}, style="{style}", fillcolor="{fill}", color="{edge}"]'
        )
        lines += [f"  n{number} -> n{numbers[child]} [label={_quoted(child.condition)}]" for child in node.children]
    return "\n".join([*lines, "}", ""])


def _quoted(text: str) -> str:
    """Graphviz reads backslash escapes and HTML entities even within quotes."""
    return '"' + text.translate(str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "&": "&amp;"})) + '"'
