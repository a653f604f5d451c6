"""Where a tree's boxes, lines and conditions go, in points from the top left. Each subtree has a strip of its own."""

import re
from dataclasses import dataclass, field

from arffkit.errors import counted
from arffkit.reports.plots.lettering import shortened, text_width
from arffkit.reports.plots.tree_nodes import DrawnNode

Point = tuple[float, float]

PADDING = 3.5
_GAP, _LEVEL, _ROW, _LONGEST = 10, 66, 20, 170


@dataclass
class Layout:
    width: float
    height: float
    boxes: list[tuple[DrawnNode, Point, str]] = field(default_factory=list)
    conditions: list[tuple[Point, str]] = field(default_factory=list)
    lines: list[list[Point]] = field(default_factory=list)


def _caption(node: DrawnNode, separator: str) -> str:
    """The node's name, shortened, and then its counts in full."""
    if node.hidden:
        return f"{shortened(node.text, _LONGEST)}{separator}… {counted(node.hidden, 'leaf', 'leaves')}"
    leaf = node.majority is not None and re.fullmatch(r"(.*) (\([\d./E-]+\))", node.text, re.DOTALL)
    return shortened(leaf[1], _LONGEST) + separator + leaf[2] if leaf else shortened(node.text, _LONGEST)


def _condition(node: DrawnNode) -> str:
    return shortened(
        re.sub("^[<>!]=", lambda sign: {"<=": "≤", ">=": "≥", "!=": "≠"}[sign[0]], node.condition), _LONGEST
    )


def _width(text: str) -> float:
    return 1.04 * max(map(text_width, text.split("\n"))) + 2 * PADDING  # hinting can widen letters a little


def _centres(nodes: list[DrawnNode], own: dict[DrawnNode, float]) -> tuple[dict[DrawnNode, float], float]:
    """Each node's place across the tree, given the room that it needs itself, and the tree's whole span."""
    span: dict[DrawnNode, float] = {}
    for node in reversed(nodes):
        span[node] = max(own[node], sum(span[child] for child in node.children))
    start = {nodes[0]: 0.0}
    for node in nodes:
        edge = start[node] + (span[node] - sum(span[child] for child in node.children)) / 2
        for child in node.children:
            start[child], edge = edge, edge + span[child]
    centre: dict[DrawnNode, float] = {}
    for node in reversed(nodes):
        middle = (centre[node.children[0]] + centre[node.children[-1]]) / 2 if node.children else 0
        centre[node] = min(max(middle, start[node] + own[node] / 2), start[node] + span[node] - own[node] / 2)
    return centre, span[nodes[0]]


def downward(nodes: list[DrawnNode]) -> Layout:
    """The root at the top."""
    captions = {node: _caption(node, "\n") for node in nodes}
    across, span = _centres(nodes, {n: max(_width(captions[n]), _width(_condition(n))) + _GAP for n in nodes})
    layout = Layout(span, max(node.depth for node in nodes) * _LEVEL + 2 * _ROW)
    for node in nodes:
        x, y = across[node], _ROW + node.depth * _LEVEL
        layout.boxes.append((node, (x, y), captions[node]))
        for child in node.children:
            fork, end = y + 0.3 * _LEVEL, across[child]
            layout.lines.append([(x, y), (x, fork), (end, fork), (end, y + _LEVEL)])
            layout.conditions.append(((end, y + 0.55 * _LEVEL), _condition(child)))
    return layout


def sideways(nodes: list[DrawnNode]) -> Layout:
    """The root at the left, and a row for each leaf."""
    down, span = _centres(nodes, dict.fromkeys(nodes, _ROW))
    layout, left = Layout(0, span), {nodes[0]: 2.0}
    for node in nodes:
        caption, y = _caption(node, " "), down[node]
        right = left[node] + _width(caption)
        layout.boxes.append((node, ((left[node] + right) / 2, y), caption))
        layout.width = max(layout.width, right + 2)
        fork, room = right + _GAP / 2, max((_width(_condition(child)) for child in node.children), default=0) + _GAP
        for child in node.children:
            left[child] = fork + room
            layout.lines.append([(right - _GAP, y), (fork, y), (fork, down[child]), (left[child] + _GAP, down[child])])
            layout.conditions.append(((fork + room / 2, down[child]), _condition(child)))
    return layout
