"""RandomForest: its options, bagging its trees, and the fitted forest."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np

from arffkit.arithmetic.generator import JavaRandom, signed32
from arffkit.arithmetic.numbers import aligned_text
from arffkit.arithmetic.quicksort import weka_argsort
from arffkit.arithmetic.sampling import RowSampler
from arffkit.arithmetic.sums import row_sums
from arffkit.arithmetic.tolerance import EPSILON
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError
from arffkit.learners.base import labelled_rows
from arffkit.learners.cache import FitCache
from arffkit.learners.model import Model
from arffkit.learners.rules.zero_r import fit_zero_r
from arffkit.learners.trees.engine.fitted_trees import FittedTrees
from arffkit.learners.trees.engine.predict import summed_probabilities
from arffkit.learners.trees.forest.growing import Grower, GrownTree
from arffkit.learners.trees.forest.random_tree import RandomTree, RandomTreeOptions, random_tree_text
from arffkit.learners.trees.tree_model import TreeModel
from arffkit.runtime.compiler import workload
from arffkit.runtime.threads import map_threads
from arffkit.saving.records import Floats, Indices, require_finite, require_shape
from arffkit.schemes.options import Option, option, switch
from arffkit.schemes.values import Whole
from arffkit.scoring.metrics import Metrics, class_priors
from arffkit.scoring.summary import Summary

MOST_TREES = 100_000
#: Small trees go to the threads in batches of about so many rows, since a hand-over costs as much as such a tree.
_BATCH_ROWS = 20_000


@dataclass(frozen=True)
class RandomForest(RandomTreeOptions):
    """Random trees, each grown on its own sample of the rows, that vote with their probabilities."""

    weka_class = "weka.classifiers.trees.RandomForest"
    unsupported_flags = (
        *RandomTreeOptions.unsupported_flags,
        ("-store-out-of-bag-predictions", "stored out-of-bag predictions"),
        ("-output-out-of-bag-complexity-statistics", "entropy statistics"),
    )

    bag_percent: int = option("-P", 100, Whole(1, 100), "The size of each tree's sample, in percent of the rows.")
    oob_score: bool = switch("-O", "Score each training row with the trees that did not see it.")
    print_trees: bool = switch("-print", "Put every tree in the model's text.")
    importance: bool = switch("-attribute-importance", "Put the attributes' importance in the model's text.")
    n_estimators: int = option(
        "-I",
        100,
        Whole(1, MOST_TREES),
        "The number of trees.",
        synonyms=("numIterations",),
        stops=(1, 2, 3, 5, 10, 20, 50, 100, 200),
    )
    slots: int = option(
        "-num-slots", 1, Whole(least=0), "Weka's number of threads. It has no effect here.", in_estimator=False
    )

    def options_in_line(self) -> tuple[Option, ...]:
        options, inherited = self.declared_options(), len(RandomTreeOptions.declared_options())
        return options[inherited:] + options[:inherited]

    def usual_grid(self) -> dict[str, tuple[object, ...]]:
        return {"n_estimators": (1, 3, 10, 30, 100), "max_features": (1, 2, 4, 8)}

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        labelled_rows(data)
        if not data.inputs:
            return fit_zero_r(self, data)
        grower = self._grower(data, cache, only_predicts=True)
        try:
            with workload(self.n_estimators):
                return self._grow_forest(data, grower)
        except MemoryError:
            raise DataError(
                f"{data.title}: {self.n_estimators:,} trees on {len(data):,} rows do not fit in memory. "
                "Lower n_estimators (-I), or make smaller trees with max_depth (-depth) or min_leaf (-M)."
            ) from None

    def _grow_forest(self, data: Dataset, grower: Grower) -> Model:
        header, trees = data.header(), []
        gains, uses = np.zeros(len(data.inputs)), np.zeros(len(data.inputs), np.intp)
        votes = np.zeros((len(data) if self.oob_score else 0, len(data.class_attribute.labels)))
        for grown, counts in self._bagged_trees(data, grower):
            trees.append(grown.tree)
            gains += grown.gains
            uses += grown.uses
            if self.oob_score:
                unseen, alone = np.flatnonzero(counts == 0), FittedTrees.joined(header, [grown.tree])
                votes[unseen] += summed_probabilities(alone, self.leaf_rule, data.take(unseen))
        out_of_bag = _score_votes(votes, data) if self.oob_score else None
        return ForestModel(
            self, header, FittedTrees.joined(header, trees), gains / np.maximum(uses, 1), uses, out_of_bag
        )

    def _bagged_trees(self, data: Dataset, grower: Grower) -> Iterator[tuple[GrownTree, Indices]]:
        """Each tree in order, with the number of times that each row was drawn for it."""
        sampler, random, labelled = RowSampler(data.weights), JavaRandom(self.random_state), data.has_class
        seeds = [random.next_int() for _ in range(self.n_estimators)]
        bag_size = int(len(data) * (self.bag_percent / 100))

        def grow(number: int) -> tuple[GrownTree, Indices]:
            drawn = sampler.draw(JavaRandom(signed32(self.random_state + number)), bag_size)
            counts = np.bincount(drawn, minlength=len(data))
            rows = np.flatnonzero((counts > 0) & labelled)
            if not len(rows):
                raise DataError(
                    f"{data.title}: a tree's sample of {bag_size} rows holds none with a class. "
                    "Raise bag_percent (-P), or train on more labelled rows."
                )
            return grower.grow(rows, counts[rows], seeds[number]), counts

        step = max(1, _BATCH_ROWS // len(data))
        batches = [range(len(seeds))[first : first + step] for first in range(0, len(seeds), step)]
        return chain.from_iterable(map_threads(lambda batch: [*map(grow, batch)], batches, "Growing trees"))


def _score_votes(votes: Floats, data: Dataset) -> Summary:
    totals = row_sums(votes)
    voted = totals > 0
    shares = votes[voted] / totals[voted, None]
    return Summary.of(Metrics(data.classes[voted], shares, data.weights[voted], class_priors(data)))


@dataclass(frozen=True, eq=False, repr=False)
class ForestModel(TreeModel):
    options: RandomForest
    #: [input]: the mean gain of its tests, and their number.
    importances: Floats
    uses: Indices
    #: The out-of-bag estimate, if it was asked for.
    out_of_bag: Summary | None

    def _probabilities(self, data: Dataset) -> Floats:
        votes = summed_probabilities(self.trees, self.options.leaf_rule, data)
        totals = row_sums(votes)[:, None]
        return np.divide(votes, totals, out=votes, where=np.abs(totals) >= EPSILON)

    def text(self) -> str:
        options, count = self.options, len(self.trees.sizes)
        pieces = [f"RandomForest\n\nBagging with {count} iterations and base learner\n\n{self._base_line()}"]
        if options.print_trees:
            pieces.append("All the base classifiers: \n\n")
            pieces += [f"{random_tree_text(options, self.trees, number)}\n\n" for number in range(count)]
        if self.out_of_bag:
            pieces.append(f"\n\n*** Out-of-bag estimates ***\n\n{self.out_of_bag.text()}")
        if options.importance:
            pieces.append(self._importance_text())
        return "".join(pieces)

    def _base_line(self) -> str:
        tree = RandomTree(**{item.name: getattr(self.options, item.name) for item in RandomTree.declared_options()})
        scheme, flag, decimals = tree.scheme.partition(" -num-decimal-places")
        return f"{scheme} -do-not-check-capabilities{flag}{decimals}"

    def _importance_text(self) -> str:
        header, decimals = self.header, self.options.decimals
        importances, uses = (np.insert(figures, header.class_column, 0) for figures in (self.importances, self.uses))
        lines = (
            f"{aligned_text(importances[index], 10, decimals)} ({uses[index]:6})  {header.attributes[index].name}\n"
            for index in weka_argsort(importances)[::-1]
            if index != header.class_column
        )
        title = "Attribute importance based on average impurity decrease (and number of nodes using that attribute)"
        return f"\n\n{title}\n\n{''.join(lines)}"

    def validate(self) -> None:
        super().validate()
        require_finite(self.importances, (len(self.header.inputs),), "importances")
        require_shape(self.uses, self.importances.shape, "counts of tests")
