"""Bagging random trees, and the fitted forest."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from arffkit.arithmetic.generator import JavaRandom, signed32
from arffkit.arithmetic.numbers import aligned_text
from arffkit.arithmetic.quicksort import weka_argsort
from arffkit.arithmetic.sampling import RowSampler
from arffkit.arithmetic.sums import row_sums
from arffkit.arithmetic.tolerance import EPSILON
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError
from arffkit.learners.model import Model, ModelSize
from arffkit.learners.rules.zero_r import class_priors
from arffkit.learners.trees.engine.columns import Columns
from arffkit.learners.trees.engine.outline import count_nodes
from arffkit.learners.trees.engine.predict import summed_answers
from arffkit.learners.trees.engine.tree import Array, Tree
from arffkit.learners.trees.forest.growing import Grower, GrownTree
from arffkit.learners.trees.forest.random_tree import RandomTree
from arffkit.learners.trees.forest.tree_model import RandomTreeModel, answering
from arffkit.runtime.compiler import workload
from arffkit.runtime.threads import map_threads
from arffkit.scoring.metrics import Metrics
from arffkit.scoring.summary import summary_text

if TYPE_CHECKING:
    from arffkit.learners.trees.forest.random_forest import RandomForest

#: Small trees go to the threads in batches of about so many rows, since a hand-over costs as much as such a tree.
_BATCH_ROWS = 20_000


def _bagged_trees(learner: RandomForest, data: Dataset, columns: Columns) -> Iterator[tuple[GrownTree, Array]]:
    """Each tree in order, with the number of times that each row was drawn for it."""
    grower, sampler = Grower(learner.tree_settings(), data, columns), RowSampler(data.weights)
    random, labelled = JavaRandom(learner.random_state), data.classes >= 0
    seeds = [random.next_int() for _ in range(learner.n_estimators)]
    bag_size = int(len(data) * (learner.bag_percent / 100))

    def grow(number: int) -> tuple[GrownTree, Array]:
        drawn = sampler.draw(JavaRandom(signed32(learner.random_state + number)), bag_size)
        counts = np.bincount(drawn, minlength=len(data))
        rows = np.flatnonzero((counts > 0) & labelled)
        if not len(rows):
            raise DataError(
                f"{data.title}: a tree's sample of {bag_size} rows holds none with a class. "
                "Raise bag_percent (-P), or train on more labelled rows."
            )
        grown = grower.grow(rows, counts[rows], seeds[number])
        return grown if learner.print_trees else grown._replace(tree=grown.tree.slimmed()), counts

    step = max(1, _BATCH_ROWS // len(data))
    batches = [range(len(seeds))[first : first + step] for first in range(0, len(seeds), step)]
    return chain.from_iterable(map_threads(lambda batch: [*map(grow, batch)], batches, "Growing trees"))


class ForestModel(Model):
    """`importances` has the mean gain of each input's tests. `out_of_bag` has the estimate, if it was asked for."""

    def __init__(self, learner: RandomForest, data: Dataset, columns: Columns) -> None:
        self.learner, self.header = learner, data.header()
        self.trees: list[Tree] = []
        gains, self.uses = np.zeros(len(data.inputs)), np.zeros(len(data.inputs), np.int64)
        votes = np.zeros((len(data) if learner.oob_score else 0, columns.class_count))
        with workload(learner.n_estimators):
            for (tree, tree_gains, uses), counts in _bagged_trees(learner, data, columns):
                self.trees.append(tree)
                gains += tree_gains
                self.uses += uses
                if learner.oob_score:
                    unseen = np.flatnonzero(counts == 0)
                    votes[unseen] += summed_answers([tree], answering(learner), data.take(unseen))
        self.importances = gains / np.maximum(self.uses, 1)
        self.out_of_bag = _score_votes(votes, data) if learner.oob_score else None

    def distributions(self, data: Dataset) -> NDArray[np.float64]:
        votes = summed_answers(self.trees, answering(self.learner), data)
        totals = row_sums(votes)[:, None]
        return np.divide(votes, totals, out=votes, where=np.abs(totals) >= EPSILON)

    def size(self) -> ModelSize:
        return ModelSize(sum(count_nodes(tree, self.header.attributes)[0] for tree in self.trees), "leaves")

    def text(self) -> str:
        learner = self.learner
        pieces = [f"RandomForest\n\nBagging with {learner.n_estimators} iterations and base learner\n\n{self._base()}"]
        if learner.print_trees:
            pieces.append("All the base classifiers: \n\n")
            pieces += [f"{RandomTreeModel(learner, tree, self.header).text()}\n\n" for tree in self.trees]
        if self.out_of_bag:
            pieces.append(f"\n\n*** Out-of-bag estimates ***\n\n{summary_text(self.out_of_bag)}")
        if learner.importance:
            pieces.append(self._importance_text())
        return "".join(pieces)

    def _base(self) -> str:
        tree = RandomTree(**{option.name: getattr(self.learner, option.name) for option in RandomTree.options()})
        scheme, flag, decimals = tree.scheme.partition(" -num-decimal-places")
        return f"{scheme} -do-not-check-capabilities{flag}{decimals}"

    def _importance_text(self) -> str:
        header, decimals = self.header, self.learner.decimals
        importances, uses = (np.insert(figures, header.class_column, 0) for figures in (self.importances, self.uses))
        lines = (
            f"{aligned_text(importances[index], 10, decimals)} ({uses[index]:6})  {header.attributes[index].name}\n"
            for index in weka_argsort(importances)[::-1]
            if index != header.class_column
        )
        title = "Attribute importance based on average impurity decrease (and number of nodes using that attribute)"
        return f"\n\n{title}\n\n{''.join(lines)}"


def _score_votes(votes: Array, data: Dataset) -> Metrics:
    totals = row_sums(votes)
    voted = totals > 0
    return Metrics(data.classes[voted], votes[voted] / totals[voted, None], data.weights[voted], class_priors(data))
