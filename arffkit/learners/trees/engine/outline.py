"""A tree as a list of branches, for its text and its picture."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from arffkit.dataset.attribute import Attribute
from arffkit.dataset.labels import date_texts
from arffkit.learners.model import Branch
from arffkit.learners.trees.engine.fitted_trees import FittedTrees
from arffkit.learners.trees.engine.tree import AT_MOST, BELOW, EQUALS, LEAF, MULTIWAY

#: From a node's class weights to its class and leaf text. A branch that no row took has None, and then its parent's.
LeafWriter = Callable[[list[float] | None, list[float]], tuple[int, str]]
#: The same from the node itself, which is None for such a branch, and its parent. The root is its own parent.
NodeWriter = Callable[[int | None, int], tuple[int, str]]

_RELATIONS = {AT_MOST: ("<=", ">"), BELOW: ("<", ">="), EQUALS: ("=", "!=")}


def outline(
    trees: FittedTrees, write_leaf: LeafWriter, write_number: Callable[[float], str], number: int = 0
) -> Iterator[Branch]:
    """Every node of the tree of this number, depth first, with the empty leaves that the tree leaves out."""

    def write_node(node: int | None, parent: int) -> tuple[int, str]:
        return write_leaf(None, trees.weights_of(parent)) if node is None else write_leaf(trees.weights_of(node), [])

    return outline_nodes(trees, write_node, write_number, number)


def outline_nodes(
    trees: FittedTrees, write_node: NodeWriter, write_number: Callable[[float], str], number: int = 0
) -> Iterator[Branch]:
    """Like `outline`, for a learner whose leaves show more than their class weights."""
    root = int(trees.nodes.roots[number])
    waiting: list[tuple[int | None, int, int, str, tuple[str, str]]] = [(root, root, 0, "", ("", ""))]
    while waiting:
        node, parent, depth, name, (condition, readable) = waiting.pop()
        majority, label = write_node(node, parent)
        is_leaf = node is None or trees.kinds[node] == LEAF
        yield Branch(depth, name, condition, label if is_leaf else None, majority, readable)
        if node is not None and not is_leaf:
            attribute, children = trees.header.attributes[trees.attributes[node]], trees.children_of(node)
            kind, threshold = int(trees.kinds[node]), float(trees.thresholds[node])
            conditions = branch_conditions(kind, attribute, threshold, write_number)
            for branch, text in reversed(list(enumerate(conditions))):
                waiting.append((children.get(branch), node, depth + 1, attribute.name, text))


def branch_conditions(
    kind: int, attribute: Attribute, threshold: float, write_number: Callable[[float], str]
) -> list[tuple[str, str]]:
    """Each branch's condition as Weka writes it, and its readable form if that differs."""
    if kind == MULTIWAY:
        return [(f"= {label}", "") for label in attribute.labels]
    value = attribute.labels[int(threshold)] if kind == EQUALS else write_number(threshold)
    return [(f"{relation} {value}", readable_date(attribute, relation, threshold)) for relation in _RELATIONS[kind]]


def readable_date(attribute: Attribute, relation: str, threshold: float) -> str:
    return f"{relation} {date_texts(np.array([threshold]))[0]}" if attribute.kind == "date" else ""


def outline_text(branches: Iterable[Branch], colon: str, bar: str = "|   ") -> str:
    """Weka's layout, each test on a new line under bars. A tree of one leaf is the colon and that leaf."""
    return "".join(
        (f"\n{bar * (branch.depth - 1)}{branch.attribute} {branch.condition}" if branch.depth else "")
        + ("" if branch.leaf is None else colon + branch.leaf)
        for branch in branches
    )
