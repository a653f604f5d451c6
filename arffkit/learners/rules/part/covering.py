"""Taking one rule after another from partial trees, and removing the rows that each covers."""

from typing import Any

import numpy as np

from arffkit.arithmetic.tolerance import negligible, record_winner
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.folds import Fold
from arffkit.learners.rules import rule_list
from arffkit.learners.rules.part.partial_tree import PartialTree, Pruning, grow_to_rule, make_partial_tree, thin
from arffkit.learners.rules.rule_list import ABOVE, IS, IS_NOT, Condition, Rule
from arffkit.learners.trees.engine.arrays import total
from arffkit.learners.trees.engine.columns import Columns
from arffkit.learners.trees.engine.tree import AT_MOST, EQUALS, MULTIWAY
from arffkit.learners.trees.engine.workspace import RowLists, WorkspaceFull
from arffkit.learners.trees.j48.candidates import J48Settings
from arffkit.learners.trees.j48.error_estimate import make_confidence
from arffkit.learners.trees.j48.options import C45Options

#: For each kind of two-way test, the relation on each branch.
_RELATIONS = {AT_MOST: (rule_list.AT_MOST, ABOVE), EQUALS: (IS, IS_NOT)}


class Covering:
    """The rows that the rules so far leave, with the weights that they leave them."""

    def __init__(self, options: C45Options, data: Dataset, columns: Columns, rows: Fold, settings: J48Settings) -> None:
        self._inputs, self._columns, self._settings = data.inputs, columns, settings
        self._pruning = Pruning(not options.unpruned, make_confidence(options.confidence))
        self._growing, held_out = (RowLists(own.astype(np.uint32), data.weights[own]) for own in rows)
        self._held_out = held_out if options.reduced_error_pruning else None
        self._scale = 1 if columns.complete else 4
        self._partial = make_partial_tree(columns, self._scale)

    @property
    def rows_left(self) -> int:
        return len(self._growing.rows)

    def next_rule(self) -> Rule:
        leaf = self._chosen_leaf()
        self._growing = self._thinned(self._growing, leaf)
        if self._held_out:
            self._held_out = self._thinned(self._held_out, leaf)
        return self._rule_at(self._partial, leaf)

    def _chosen_leaf(self) -> int:
        while True:
            space = self._partial.space
            space.used[0] = 0
            space.start_with(*self._growing)
            try:
                arguments = (self._settings, self._pruning, self._held_out, self._partial.narrowed, self._partial)
                return grow_to_rule(*arguments, self._columns)
            except WorkspaceFull:
                self._scale *= 4
                self._partial = make_partial_tree(self._columns, self._scale)

    def _thinned(self, rows: RowLists, leaf: int) -> RowLists:
        count = thin(rows, leaf, self._partial, self._columns)
        return RowLists(rows.rows[:count], rows.weights[:count])

    def _rule_at(self, partial: PartialTree, leaf: int) -> Rule:
        nodes, class_weights = partial.space.tree.nodes, partial.space.tree.class_weights[leaf]
        conditions, node = [], leaf
        while node:
            child, node = node, partial.parents[node]
            conditions.append(self._condition(nodes[node], nodes[child]))
        weights = class_weights.tolist()
        label, weight = record_winner(weights, 0.0), total(weights)
        probabilities = np.zeros(len(weights)) if negligible(weight) else class_weights / weight
        return Rule(conditions[::-1], label, weight, weight - weights[label], probabilities)

    def _condition(self, parent: Any, child: Any) -> Condition:
        kind, attribute, branch = parent["kind"], self._inputs[parent["attribute"]], child["branch"]
        if kind == MULTIWAY:
            return Condition(attribute, IS, branch, child["share"])
        return Condition(attribute, _RELATIONS[kind][branch], parent["threshold"], child["share"])
