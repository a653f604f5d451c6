"""The searches for a Bayesian network's structure. In both, the class is the first parent of every other node."""

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from arffkit.arithmetic.sums import running_sum
from arffkit.controls import control
from arffkit.dataset.columns import columns_of
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError
from arffkit.runtime.progress import tracked
from arffkit.saving.records import Floats, Indices

MOST_TABLE_CELLS = 20_000_000

#: For each attribute, its parents in the order in which they were added.
Parents = list[list[int]]


class LabelTable:
    """Some columns of nominal data, in which no value is missing."""

    def __init__(self, data: Dataset, indices: Sequence[int]) -> None:
        self.data, self.sizes = data, [len(attribute.labels) for attribute in data.attributes]
        self._labels = {
            index: column.values.astype(np.min_scalar_type(self.sizes[index]))
            for index, column in zip(indices, columns_of(data, indices), strict=True)
        }

    def cells(self, attributes: Sequence[int]) -> Indices:
        """Each row's place among all combinations of these attributes' labels. The first varies slowest."""
        cells = self._labels[attributes[0]].astype(np.intp)
        for index in attributes[1:]:
            cells *= self.sizes[index]
            cells += self._labels[index]
        return cells

    def shape(self, node: int, parents: Sequence[int]) -> tuple[int, int]:
        """That of the node's table: [combination of the parents' labels, own label]."""
        shape = math.prod(self.sizes[parent] for parent in parents), self.sizes[node]
        if math.prod(shape) > MOST_TABLE_CELLS:
            name = self.data.attributes[node].name
            raise DataError(
                f"{self.data.title}: BayesNet would need a table of {math.prod(shape):,} cells for {name!r}, and the "
                f"limit is {MOST_TABLE_CELLS:,}. Use K2 with fewer parents, such as "
                f"{control('--set', {'max_parents': 1})}, or leave out attributes that have many labels."
            )
        return shape

    def counts(self, node: int, parents: Sequence[int]) -> Indices:
        shape = self.shape(node, parents)
        return np.bincount(self.cells([*parents, node]), minlength=math.prod(shape)).reshape(shape)


def bayes_score(counts: Floats, prior: float) -> float:
    """The log likelihood of a table whose cells hold their counts plus `prior`.

    Rounding settles ties between candidates, so the terms are added in Weka's order.
    """
    from scipy.special import gammaln

    labels = counts.shape[1]
    terms = np.empty((len(counts), labels + 3))
    terms[:, :labels], terms[:, labels] = gammaln(counts), -gammaln(counts.sum(axis=1))
    terms[:, labels + 1 :] = -labels * gammaln(prior), gammaln(labels * prior)
    return running_sum(terms)


def _score(counts: Indices) -> float:
    """The searches ignore the rows' weights and the model's own prior."""
    return bayes_score(counts.astype(float) + 0.5, 0.5)


def _naive_parents(data: Dataset) -> Parents:
    return [[] if index == data.class_index else [data.class_column] for index in range(len(data.attributes))]


def k2_parents(table: LabelTable, most: int) -> Parents:
    """Each input takes the earlier input that raises its score most, for as long as one does."""
    parents, inputs = _naive_parents(table.data), table.data.inputs
    for place, node in tracked(enumerate(inputs), "Choosing parents", len(inputs)):
        own = parents[node]
        while len(own) < min(most, place + 1):
            candidates = [index for index in inputs[:place] if index not in own]
            scores = [_score(table.counts(node, [*own, candidate])) for candidate in candidates]
            if max(scores) <= _score(table.counts(node, own)):
                break
            own.append(candidates[np.argmax(scores)])
    return parents


def tan_parents(table: LabelTable) -> Parents:
    """The inputs are linked into a tree, each time by the pair of largest gain that adds one more of them."""
    parents, inputs, gains = _naive_parents(table.data), table.data.inputs, _pair_gains(table)
    linked = np.zeros(len(inputs), bool)
    for _ in inputs[1:]:
        allowed = np.where(linked[:, None] != linked, gains, -np.inf) if linked.any() else gains
        pair = list(divmod(allowed.argmax(), len(inputs)))
        linked[pair] = True
        first, second = (inputs[place] for place in pair)
        child, parent = (second, first) if len(parents[second]) < 2 else (first, second)
        parents[child].append(parent)
    return parents


def _pair_gains(table: LabelTable) -> Floats:
    """[input, other input]: what the input's score gains by the other as a second parent."""
    inputs, target = table.data.inputs, table.data.class_column
    scores, pairs = np.full((len(inputs), len(inputs)), -np.inf), combinations(enumerate(inputs), 2)
    for (place, node), (other_place, other) in tracked(pairs, "Scoring pairs", math.comb(len(inputs), 2)):
        counts = table.counts(node, [target, other])
        turned = counts.reshape(table.sizes[target], table.sizes[other], -1).swapaxes(1, 2)
        scores[place, other_place] = _score(counts)
        scores[other_place, place] = _score(turned.reshape(-1, table.sizes[other]))
    return scores - np.array([_score(table.counts(node, [target])) for node in inputs])[:, None]
