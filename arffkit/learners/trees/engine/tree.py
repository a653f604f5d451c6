"""A growing tree as two flat arrays, which kernels fill and walk without recursion."""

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
        ("cut", "i4"),  # the threshold as a rank among the training values
        ("branch", "i4"),  # which branch of its parent this node is
        ("weight", "f8"),  # the sum of its class weights, as its learner rounds it
        ("share", "f8"),  # its part of a row whose value is missing at the parent
    ]
)


class Tree(NamedTuple):
    """Node 0 is the root. Siblings stand together in branch order; a branch that no row took has no node."""

    nodes: Array
    class_weights: Array

    def first(self, count: int) -> "Tree":
        return Tree(self.nodes[:count], self.class_weights[:count])


class Test(NamedTuple):
    kind: int
    attribute: int
    cut: int
    threshold: float
