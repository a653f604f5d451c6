"""A tree's branches as linked nodes."""

from __future__ import annotations

from dataclasses import dataclass, field

from arffkit.errors import OptionError, counted
from arffkit.learners.model import Model
from arffkit.schemes.values import Whole, checked


@dataclass(eq=False)
class DrawnNode:
    """`text` is the attribute tested, or a leaf's label and counts. `condition` leads to it from its parent."""

    depth: int
    condition: str
    text: str
    #: A leaf's class.
    majority: int | None
    children: list[DrawnNode] = field(default_factory=list, repr=False)
    #: The leaves under a node whose subtree is cut off.
    hidden: int = 0

    @property
    def caption(self) -> str:
        return f"{self.text} … {counted(self.hidden, 'leaf', 'leaves')}" if self.hidden else self.text


def tree_nodes(model: Model, depth: int | None = None) -> list[DrawnNode]:
    """The nodes down to `depth` tests from the root, each before its children."""
    branches = model.branches()
    if branches is None:
        raise OptionError(
            f"{model.options.name} did not build a single tree to draw. Choose tree, RandomTree, stump or cart, "
            f"or see {'its regions with `arffkit plot boundary`' if model.labels else '`arffkit plot errors`'}."
        )
    deepest = None if depth is None else checked("--depth", depth, Whole(least=1))
    nodes: list[DrawnNode] = []
    path: list[DrawnNode] = []
    for branch in branches:
        if deepest is not None and branch.depth > deepest:
            path[-1].text = branch.attribute if branch.depth == deepest + 1 else path[-1].text
            path[-1].hidden += branch.leaf is not None
            continue
        condition = branch.readable or branch.condition
        node = DrawnNode(branch.depth, condition, branch.leaf or "", None if branch.leaf is None else branch.majority)
        del path[branch.depth :]
        if path:
            path[-1].text = branch.attribute
            path[-1].children.append(node)
        path.append(node)
        nodes.append(node)
    return nodes
