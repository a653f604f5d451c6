"""A tree as a list of branches, for its text and its picture."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from arffkit.dataset.attribute import Attribute
from arffkit.dataset.labels import date_texts
from arffkit.learners.model import Branch
from arffkit.learners.trees.engine.tree import AT_MOST, BELOW, EQUALS, LEAF, MULTIWAY, Tree

#: From a node's class weights (None for a branch that no row took) and its parent's, to its class and leaf text.
LeafWriter = Callable[[list[float] | None, list[float]], tuple[int, str]]

_RELATIONS = {AT_MOST: ("<=", ">"), BELOW: ("<", ">="), EQUALS: ("=", "!=")}


def outline(
    tree: Tree, attributes: Sequence[Attribute], write_leaf: LeafWriter, write_number: Callable[[float], str]
) -> Iterator[Branch]:
    """Every node, depth first, with the empty leaves that the tree leaves out."""
    records = tree.nodes[["kind", "attribute", "first_child", "child_count", "threshold"]].tolist()
    branch_of, weights = tree.nodes["branch"].tolist(), tree.class_weights.tolist()
    waiting: list[tuple[int | None, int, int, str, tuple[str, str]]] = [(0, 0, 0, "", ("", ""))]
    while waiting:
        index, parent, depth, name, (condition, readable) = waiting.pop()
        majority, label = write_leaf(None if index is None else weights[index], weights[parent])
        is_leaf = index is None or records[index][0] == LEAF
        yield Branch(depth, name, condition, label if is_leaf else None, majority, readable)
        if index is not None and not is_leaf:
            kind, column, first, count, threshold = records[index]
            children = {branch_of[child]: child for child in range(first, first + count)}
            conditions = list(enumerate(_conditions(kind, attributes[column], threshold, write_number)))
            name = attributes[column].name
            waiting += [(children.get(branch), index, depth + 1, name, text) for branch, text in reversed(conditions)]


def _conditions(
    kind: int, attribute: Attribute, threshold: float, write_number: Callable[[float], str]
) -> list[tuple[str, str]]:
    if kind == MULTIWAY:
        return [(f"= {label}", "") for label in attribute.labels]
    value = attribute.labels[int(threshold)] if kind == EQUALS else write_number(threshold)
    return [(f"{relation} {value}", readable_date(attribute, relation, threshold)) for relation in _RELATIONS[kind]]


def readable_date(attribute: Attribute, relation: str, threshold: float) -> str:
    return f"{relation} {date_texts(np.array([threshold]))[0]}" if attribute.kind == "date" else ""


def outline_text(branches: Iterable[Branch], colon: str) -> str:
    """Weka's layout, each test on a new line under bars. A tree of one leaf is the colon and that leaf."""
    return "".join(
        (f"\n{'|   ' * (branch.depth - 1)}{branch.attribute} {branch.condition}" if branch.depth else "")
        + ("" if branch.leaf is None else colon + branch.leaf)
        for branch in branches
    )


def count_nodes(tree: Tree, attributes: Sequence[Attribute]) -> tuple[int, int]:
    """The numbers of leaves and of all nodes, empty leaves included."""
    kinds = tree.nodes["kind"]
    tests, multiway = int((kinds != LEAF).sum()), tree.nodes["attribute"][kinds == MULTIWAY].tolist()
    size = 1 + 2 * tests + sum(len(attributes[column].labels) - 2 for column in multiway)
    return size - tests, size
