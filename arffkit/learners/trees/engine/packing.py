"""Copying a finished tree out of its workspace, into the arrays of `FittedTrees`."""

from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.tolerance import negligible
from arffkit.learners.trees.engine.tree import BELOW, LEAF, Array, Tree
from arffkit.runtime.compiler import kernel


class PackedTree(NamedTuple):
    """One tree's part of the `FittedTrees` arrays of the same names."""

    kinds: Array
    attributes: Array
    thresholds: Array
    child_counts: Array
    branches: Array
    shares: Array
    weights: Array
    class_counts: Array
    classes: Array
    class_weights: Array


_NODE_TYPES = (np.int8, np.int32, np.float64, np.int32, np.int32, np.float64, np.float64, np.int32)
_ONE_ROOT = np.zeros(1, np.int64)


def pack(
    tree: Tree, inputs: Array, *, roots: Array = _ONE_ROOT, drops_empty: bool = False, only_predicts: bool = False
) -> PackedTree:
    """The nodes that can be reached from each root in turn. `inputs` has the attribute behind each ranked column.

    `drops_empty` leaves out nodes of negligible weight. `only_predicts` leaves out the class weights of BELOW tests,
    at which no row ever ends.
    """
    node_room, class_room = len(tree.nodes), np.count_nonzero(tree.class_weights)
    node_arrays = [np.empty(node_room, dtype) for dtype in _NODE_TYPES]
    room = PackedTree._make([*node_arrays, np.empty(class_room, np.int32), np.empty(class_room)])
    nodes, classes = _pack(tree, roots, inputs, drops_empty, only_predicts, np.empty(node_room, np.int64), room)
    return PackedTree._make([*(array[:nodes] for array in node_arrays), *(x[:classes].copy() for x in room[-2:])])


@kernel(steps=lambda tree, roots: (10 * len(tree.nodes) + tree.class_weights.size) / len(roots))
def _pack(
    tree: Tree, roots: Array, inputs: Array, drops_empty: bool, only_predicts: bool, queue: Array, packed: PackedTree
) -> tuple[int, int]:
    """Visit the nodes level by level. Return the numbers of nodes and of class weights written.

    The steps are those of one tree, since a forest's workload counts its trees.
    """
    begun = queued = done = stored = 0
    while done < queued or begun < len(roots):
        if done == queued:
            queue[queued] = roots[begun]
            begun, queued = begun + 1, queued + 1
        node, class_weights = tree.nodes[queue[done]], tree.class_weights[queue[done]]
        first_queued, first_stored = queued, stored
        for child in range(node["first_child"], node["first_child"] + node["child_count"]):
            if not (drops_empty and negligible(tree.nodes[child]["weight"])):
                queue[queued] = child
                queued += 1
        is_test = node["child_count"] > 0
        for label in range(0 if only_predicts and node["kind"] == BELOW else len(class_weights)):
            if class_weights[label] != 0:
                packed.classes[stored], packed.class_weights[stored] = label, class_weights[label]
                stored += 1
        packed.kinds[done] = node["kind"] if is_test else LEAF
        packed.attributes[done] = inputs[node["attribute"]] if is_test else 0
        packed.thresholds[done] = node["threshold"] if is_test else 0.0
        packed.branches[done], packed.shares[done], packed.weights[done] = node["branch"], node["share"], node["weight"]
        packed.child_counts[done], packed.class_counts[done] = queued - first_queued, stored - first_stored
        done += 1
    return done, stored
