"""A tree's branches as linked nodes."""

from __future__ import annotations

from dataclasses import dataclass, field

from arffkit.errors import OptionError, counted
from arffkit.evaluation.modes import checked
from arffkit.learners.base import Learner
from arffkit.learners.model import Model
from arffkit.learners.options import Whole


@dataclass(eq=False)
class Node:
    """`text` is the attribute tested, or a leaf's label and counts. `condition` leads to it from its parent."""

    depth: int
    condition: str
    text: str
    #: A leaf's class.
    majority: int | None
    children: list[Node] = field(default_factory=list, repr=False)
    #: The leaves under a node whose subtree is cut off.
    hidden: int = 0

    @property
    def caption(self) -> str:
        return f"{self.text} … {counted(self.hidden, 'leaf', 'leaves')}" if self.hidden else self.text


def tree_nodes(learner: Learner, model: Model, depth: int | None = None) -> list[Node]:
    """The nodes down to `depth` tests from the root, each before its children."""
    branches = model.branches()
    if branches is None:
        raise OptionError(
            f"{learner.name} did not build a single tree to draw. Choose j48, RandomTree, stump or cart, "
            "or see its regions with `arffkit plot boundary`."
        )
    deepest = None if depth is None else checked("depth", depth, Whole(least=1))
    nodes: list[Node] = []
    path: list[Node] = []
    for branch in branches:
        if deepest is not None and branch.depth > deepest:
            path[-1].text = branch.attribute if branch.depth == deepest + 1 else path[-1].text
            path[-1].hidden += branch.leaf is not None
            continue
        condition = branch.readable or branch.condition
        node = Node(branch.depth, condition, branch.leaf or "", None if branch.leaf is None else branch.majority)
        del path[branch.depth :]
        if path:
            path[-1].text = branch.attribute
            path[-1].children.append(node)
        path.append(node)
        nodes.append(node)
    return nodes
