"""A tree as a list of branches, for its text and its picture."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from arffkit.dataset.attribute import Attribute
from arffkit.dataset.labels import date_texts
from arffkit.learners.model import Branch
from arffkit.learners.trees.engine.fitted_trees import FittedTrees
from arffkit.learners.trees.engine.tree import AT_MOST, BELOW, EQUALS, LEAF, MULTIWAY

#: From a node's class weights (None for a branch that no row took) and its parent's, to its class and leaf text.
LeafWriter = Callable[[list[float] | None, list[float]], tuple[int, str]]

_RELATIONS = {AT_MOST: ("<=", ">"), BELOW: ("<", ">="), EQUALS: ("=", "!=")}


def outline(
    trees: FittedTrees, write_leaf: LeafWriter, write_number: Callable[[float], str], number: int = 0
) -> Iterator[Branch]:
    """Every node of the tree of this number, depth first, with the empty leaves that the tree leaves out."""
    root = int(trees.nodes.roots[number])
    waiting: list[tuple[int | None, list[float], int, str, tuple[str, str]]] = [(root, [], 0, "", ("", ""))]
    while waiting:
        node, parent_weights, depth, name, (condition, readable) = waiting.pop()
        weights = None if node is None else trees.weights_of(node)
        majority, label = write_leaf(weights, parent_weights)
        is_leaf = node is None or trees.kinds[node] == LEAF
        yield Branch(depth, name, condition, label if is_leaf else None, majority, readable)
        if node is not None and weights and not is_leaf:
            attribute, children = trees.header.attributes[trees.attributes[node]], trees.children_of(node)
            kind, threshold = int(trees.kinds[node]), float(trees.thresholds[node])
            conditions = branch_conditions(kind, attribute, threshold, write_number)
            for branch, text in reversed(list(enumerate(conditions))):
                waiting.append((children.get(branch), weights, depth + 1, attribute.name, text))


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
