"""A tree as two flat arrays, which kernels fill and walk without recursion."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# The kinds of node. A test sends to branch 0 the values at most, below or equal to its threshold,
# or has a branch for each label.
LEAF, AT_MOST, BELOW, EQUALS, MULTIWAY = range(5)

NODE = np.dtype(
    [
        ("kind", "i4"),
        ("attribute", "i4"),
        ("first_child", "i4"),
        ("child_count", "i4"),
        ("threshold", "f8"),
        ("cut", "i4"),  # the threshold as a rank among the training values. But see `Tree.slimmed`
        ("branch", "i4"),  # which branch of its parent this node is
        ("weight", "f8"),  # the sum of its class weights, as its learner rounds it
        ("share", "f8"),  # its part of a row whose value is missing at the parent
    ]
)
#: The same fields, with the weight in the threshold's place. No node of a forest needs both.
SLIM_NODE = np.dtype(
    {
        "names": NODE.names or (),
        "formats": [NODE[field] for field in range(9)],
        "offsets": [0, 4, 8, 12, 16, 24, 28, 16, 32],
    }
)


class Tree(NamedTuple):
    """Node 0 is the root. Siblings stand together in branch order; a branch that no row took has no node."""

    nodes: Array
    class_weights: Array

    def renumbered(self, inputs: Array) -> "Tree":
        """A copy whose tests name attributes of the dataset, where this one's name ranked columns."""
        nodes = self.nodes.view(np.uint8).copy().view(NODE)  # far faster than copying field by field
        if len(inputs):
            nodes["attribute"] = inputs[nodes["attribute"]]
        return Tree(nodes, self.class_weights.copy())

    def slimmed(self) -> "Tree":
        """Use up a random tree to make one for predicting only, with SLIM_NODEs.

        BELOW tests never answer, so they lose their weights. A tree with fewer lines of class weights
        than nodes has each node's line as its `cut`.
        """
        nodes = self.nodes
        answers = nodes["kind"] != BELOW
        kept = answers.nonzero()[0]
        nodes["cut"][kept] = np.arange(len(kept))
        nodes["threshold"] = nodes["weight"] = np.where(answers, nodes["weight"], nodes["threshold"])
        return Tree(nodes.astype(SLIM_NODE), self.class_weights.take(kept, axis=0))

    def first(self, count: int) -> "Tree":
        return Tree(self.nodes[:count], self.class_weights[:count])


class Test(NamedTuple):
    kind: int
    attribute: int
    cut: int
    threshold: float
