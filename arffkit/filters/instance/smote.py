"""SMOTE, which makes new rows of a class between its rows and their nearest neighbours."""

from dataclasses import dataclass, replace

import numpy as np

from arffkit.arithmetic.generator import JavaRandom
from arffkit.arithmetic.rounds import draw_rounds
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError, counted, warn
from arffkit.filters.base import InstanceFilter, labelled_rows
from arffkit.filters.instance.smote_neighbours import label_codes, nearest_rows
from arffkit.filters.mapping import NUMBERS, check_growth, check_room, of_kinds
from arffkit.filters.ranges import listed_positions
from arffkit.saving.records import Floats, Indices
from arffkit.schemes.capabilities import Capabilities
from arffkit.schemes.options import option, seed
from arffkit.schemes.values import Position, Real, Whole


@dataclass(frozen=True)
class SMOTE(InstanceFilter):
    """Adds synthetic rows of the smallest class."""

    weka_class = "weka.filters.supervised.instance.SMOTE"
    capabilities = Capabilities(uses_weights=False, takes_weights=False)

    label: str = option(
        "-C", "0", Position(), "The class that gets new rows, or 0 for the smallest.", synonyms=("classValue",)
    )
    k_neighbors: int = option("-K", 5, Whole(1), "The number of neighbours.", synonyms=("nearestNeighbors",))
    percentage: float = option("-P", 100.0, Real(least=0), "The new rows, as a percentage of that class's rows.")
    random_state: int = seed()

    def _first_batch(self, data: Dataset) -> Dataset:
        members = data.take(data.classes == self._chosen_class(data))
        if not len(members):
            return data
        self._check_members(members)
        members = replace(members, values=members.dense())
        neighbours = nearest_rows(members, data.labelled(), min(self.k_neighbors, len(members) - 1))
        return _with_dense_rows(data, self._new_rows(members, neighbours))

    def _chosen_class(self, data: Dataset) -> int:
        if self.label.strip("0"):
            return listed_positions(self, self.label, len(data.class_attribute.labels), data.title, "class label")[0]
        sizes = np.bincount(data.classes[labelled_rows(data, self.name)])
        return int(np.where(sizes > 0, sizes, np.inf).argmin())

    def _check_members(self, members: Dataset) -> None:
        label = members.class_attribute.labels[members.classes[0]]
        if len(members) == 1:
            raise DataError(
                f"{members.title}: the class {label!r} has only one row, and {self.name} needs two to make rows "
                "between. Choose another class with -C, or use supervised.Resample -B 1."
            )
        dense_header = members.header()
        check_growth(dense_header, len(members) * self.percentage / 100, self.name, "Lower -P.")
        check_room(dense_header, len(members), min(self.k_neighbors, len(members)), self.name, "Lower -K.")
        if gaps := int(np.isnan(members.values.data if members.is_sparse else members.values).sum()):
            warn(
                f"{members.title}: the class {label!r} has {counted(gaps, 'missing value')}, for which {self.name} "
                "finds poor neighbours. Put the filter ReplaceMissingValues before it."
            )

    def _new_rows(self, members: Dataset, neighbours: Indices) -> Floats:
        """Each number lies at its own random place between the parent's and the neighbour's."""
        random, numbers = JavaRandom(self.random_state), of_kinds(members, NUMBERS)
        parents = self._parents(len(members), random)
        choices, shares = draw_rounds(random, len(parents), neighbours.shape[1], len(numbers))
        rows, others = members.values[parents], members.values[neighbours[parents, choices]]
        rows[:, numbers] += shares * (others[:, numbers] - rows[:, numbers])
        voters = np.column_stack([np.arange(len(members)), neighbours])
        for index in of_kinds(members, ["nominal"]):
            if members.attributes[index].labels:
                rows[:, index] = _commonest(label_codes(members.column(index))[voters])[parents]
        return rows

    def _parents(self, size: int, random: JavaRandom) -> Indices:
        """The parent of each new row. A fraction of a row each is made up by giving some random parents one more."""
        each, fraction = divmod(self.percentage / 100, 1)
        counts = np.full(size, int(each))
        if extra := int(fraction * size):
            counts[random.shuffled(np.arange(size))[:extra]] += 1
        return np.repeat(np.arange(size), counts)


def _commonest(votes: Indices) -> Indices:
    """Each row's commonest value, and the least on a tie."""
    votes, places = np.sort(votes, axis=1), np.arange(votes.shape[1])
    run_starts = np.maximum.accumulate(np.where(np.diff(votes, axis=1, prepend=-1) != 0, places, 0), axis=1)
    return votes[np.arange(len(votes)), (places - run_starts).argmax(axis=1)]


def _with_dense_rows(data: Dataset, rows: Floats) -> Dataset:
    """The data with these rows after its own. They are written in dense form, even where the data is sparse."""
    written_sparse = data.sparse_rows
    if data.is_sparse:
        from scipy.sparse import csr_array, vstack

        values = vstack([data.values, csr_array(rows)], format="csr")
        written_sparse = np.ones(len(data), bool) if written_sparse is None else written_sparse
    else:
        values = np.concatenate([data.values, rows])
    if written_sparse is not None:
        written_sparse = np.concatenate([written_sparse, np.zeros(len(rows), bool)])
    return replace(data, values=values, weights=np.ones(values.shape[0]), sparse_rows=written_sparse, origin=None)
