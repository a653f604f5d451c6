"""Ranking a dataset's inputs, once for all the trees that grow on it."""

from typing import Any

import numpy as np

from arffkit.arithmetic.logarithm import fill_xlogx
from arffkit.arithmetic.quicksort import make_key, rank_of, slot_of
from arffkit.dataset.dataset import Dataset
from arffkit.learners.cache import FitCache
from arffkit.learners.trees.engine.arrays import fill, to_starts
from arffkit.learners.trees.engine.columns import (
    CLOSE,
    CLOSE_COUNT_LIMIT,
    INPUT,
    MISSING,
    NUMERIC,
    Columns,
    SparseColumns,
    SparseRows,
)
from arffkit.learners.trees.engine.tree import Array
from arffkit.learners.trees.engine.two_valued import mark_two_valued, rare_bits
from arffkit.runtime.compiler import always_inline, compiled_as, jitable, kernel, workload
from arffkit.runtime.threads import map_threads

_BLOCK_CELLS = 50_000
_MOST_COUNTED = 4_096
#: About what growing a tree will cost, once the columns are ranked.
_STEPS_PER_CELL = 4
#: Sparse data with fewer cells is made dense, which spares compiling the kernels a second time.
_MOST_EXPANDED = 1_000_000


def shared_columns(data: Dataset, cache: FitCache) -> Columns:
    return cache.get("columns", lambda: rank_columns(data, _MOST_EXPANDED))


def narrowed_cache(data: Dataset, cache: FitCache, places: Array) -> FitCache:
    """A cache that has the columns of the inputs at these places, so that they are not ranked again."""
    narrowed = FitCache()
    if len(places) and not data.is_sparse:
        whole = shared_columns(data, cache)
        part = whole._replace(inputs=whole.inputs[places], ranks=whole.ranks[places], rare_bits=whole.rare_bits[places])
        narrowed.get("columns", lambda: part._replace(complete=whole.complete or MISSING not in part.ranks))
    return narrowed


def labelled_columns(data: Dataset, cache: FitCache) -> tuple[Dataset, Columns]:
    """The rows that have a class, and their columns, for a learner in which the other rows play no part."""
    labelled = data.labelled()
    return labelled, shared_columns(labelled, cache if labelled is data else FitCache())


def stays_sparse(data: Dataset, most_expanded: int) -> bool:
    return data.is_sparse and len(data) * len(data.attributes) > max(most_expanded, 4 * data.values.nnz)


def rank_columns(data: Dataset, most_expanded: int) -> Columns:
    """Sparse data of up to so many cells is expanded."""
    inputs = np.zeros(len(data.attributes) - 1, INPUT)
    labels = [len(item.labels) if item.is_nominal else NUMERIC for item in data.attributes]
    inputs["labels"] = np.delete(labels, data.class_column)
    rank = _rank_sparse if stays_sparse(data, most_expanded) else _rank_dense
    xlogx = np.empty(2 * len(data) + 1)
    with workload(steps=_STEPS_PER_CELL * len(data) * len(inputs)):
        ranks, bits, sparse, values, row_starts, close_values, complete = rank(data, inputs)
        fill_xlogx(xlogx)
    values.flags.writeable = False  # some datasets are read-only, and numba would compile again for the other type
    class_count = len(data.class_attribute.labels)
    classes = data.classes.astype(np.uint32) if class_count else np.zeros(len(data), np.uint32)
    return Columns(inputs, ranks, bits, sparse, values, row_starts, close_values, classes, class_count, complete, xlogx)


def _rank_dense(data: Dataset, inputs: Array) -> tuple[Array, Array, None, Array, Array, Array, bool]:
    values, places = data.dense(), np.array(data.inputs, np.intp)
    by_column = values.flags.f_contiguous
    inputs["first_value"] = places * (len(values) if by_column else 1)
    inputs["first_level"] = np.arange(len(inputs)) * len(data)
    ranks, close_values = np.empty((len(inputs), len(data)), np.uint32), np.empty(len(inputs) * len(data), np.uint8)
    bits = np.empty((len(inputs), -(-len(data) // 8)), np.uint8)
    step = max(1, _BLOCK_CELLS // max(len(data), 1))

    def rank_block(first: int) -> bool:
        block = slice(first, first + step)
        numbers = np.ascontiguousarray(values.T[places[block]], np.float64)
        complete = not np.isnan(numbers).any()
        order, counted = np.empty(numbers.shape, np.int64), np.empty(len(numbers), bool)
        _order_by_counting(numbers, order, counted, np.empty(min(len(data), _MOST_COUNTED) + 1, np.int64))
        if not counted.all():
            rest = ~counted if counted.any() else slice(None)
            order[rest] = np.argsort(numbers[rest] if complete else np.fmin(numbers[rest], np.inf))  # NaN sorts slowly
        _rank(numbers, order, inputs[block], ranks[block], np.empty(len(data)), close_values)
        mark_two_valued(inputs[block], ranks[block].max(1, initial=0), 2 * ranks[block].sum(1) <= len(data))
        bits[block] = rare_bits(inputs[block], ranks[block])
        return complete

    firsts = range(0, len(inputs), step)
    with workload(len(firsts)):
        complete = all([*map_threads(rank_block, firsts, "Sorting")])
    flat = values.astype(np.float64, copy=False).ravel("F" if by_column else "C")
    row_starts = np.arange(len(data)) * (1 if by_column else values.shape[1])
    return ranks, bits, None, flat, row_starts, close_values, complete


def _rank_sparse(data: Dataset, inputs: Array) -> tuple[Array, Array, SparseColumns, Array, Array, Array, bool]:
    cells = data.values.tocsc()[:, data.inputs]
    cells.sum_duplicates()
    cells.eliminate_zeros()
    starts = cells.indptr.astype(np.int64)
    order = np.lexsort((cells.data, np.repeat(np.arange(len(inputs), dtype=np.int32), np.diff(starts))))
    keys, zero_ranks = cells.indices[order].astype(np.int64), np.zeros(len(inputs), np.int64)
    levels = np.empty(cells.nnz + len(inputs))
    close_values = np.empty(len(levels), np.uint8)
    _rank_nonzeros(
        cells.data[order].astype(np.float64, copy=False), inputs, keys, starts, zero_ranks, levels, close_values
    )
    cells.data, cells.indices[:] = rank_of(keys).astype(np.uint32), slot_of(keys)
    highest = np.where(np.diff(starts) > 0, np.append(cells.data, 0)[starts[1:] - 1], 0)
    mark_two_valued(inputs, np.maximum(highest, zero_ranks), 1 - zero_ranks)
    rows = cells.tocsr()
    by_row = SparseRows(rows.indptr.astype(np.int64), rows.indices.astype(np.int32), rows.data)
    sparse = SparseColumns(keys, starts, zero_ranks, by_row)
    no_ranks, no_bits = np.empty((0, 0), np.uint32), np.empty((0, 0), np.uint8)
    return no_ranks, no_bits, sparse, levels, np.arange(0), close_values, MISSING not in rows.data


@kernel
def _order_by_counting(numbers: Array, order: Array, counted: Array, counts: Array) -> None:
    """Sort the columns that hold only labels or small counts, on which argsort is slow. Mark them in `counted`."""
    for column in range(len(numbers)):
        counted[column] = _count_into_order(numbers[column], order[column], counts)


@always_inline
def _count_in_loops(numbers: Array, order: Array, counts: Array) -> bool:
    limit = len(counts) - 1  # the last count is for missing values
    fill(counts, 0)
    for value in numbers:
        if value == value and not (0 <= value < limit and value == int(value)):
            return False
        counts[int(value) if value == value else limit] += 1
    to_starts(counts)
    for row, value in enumerate(numbers):
        digit = int(value) if value == value else limit
        order[counts[digit]] = row
        counts[digit] += 1
    return True


@compiled_as(_count_in_loops)
def _count_into_order(numbers: Array, order: Array, counts: Array) -> bool:
    """Sort the column by counting if that is quicker than argsort, and say so. Uncompiled, it never is."""
    return False


@jitable
def _level(value: float, facts: Any, levels: Array) -> int:
    """The rank of an input's next value. Numbers come in ascending order, and new ones are added to the levels."""
    if value != value:
        return MISSING
    if facts["labels"] != NUMERIC:
        return int(value)
    count = facts["levels"]
    if count and value == levels[count - 1]:
        return count - 1
    levels[count], facts["levels"] = value, count + 1
    return count


@jitable
def _describe_levels(levels: Array, facts: Any, close_values: Array) -> None:
    """Note an input's first and last level, and count the close values below each."""
    if facts["levels"]:
        facts["lowest"], facts["highest"] = levels[0], levels[facts["levels"] - 1]
    lowest = 0
    for rank in range(facts["levels"]):
        while levels[lowest] + CLOSE < levels[rank]:
            lowest += 1
        close_values[facts["first_level"] + rank] = min(rank - lowest, CLOSE_COUNT_LIMIT)
        facts["most_close"] = max(facts["most_close"], rank - lowest)


@kernel
def _rank(numbers: Array, order: Array, inputs: Array, ranks: Array, levels: Array, close_values: Array) -> None:
    for column in range(len(numbers)):
        _rank_column(numbers[column], order[column], inputs[column], ranks[column], levels, close_values)


@always_inline
def _rank_in_loops(numbers: Array, rows: Array, facts: Any, ranks: Array, levels: Array, close_values: Array) -> None:
    for place in range(len(rows)):  # scattered reads are quicker in a loop of their own
        levels[place] = numbers[rows[place]]
    for place in range(len(rows)):
        ranks[rows[place]] = _level(levels[place], facts, levels)
    _describe_levels(levels, facts, close_values)


@compiled_as(_rank_in_loops)
def _rank_column(numbers: Array, rows: Array, facts: Any, ranks: Array, levels: Array, close_values: Array) -> None:
    """Rank a dense input, whose `rows` are in ascending order, and fill in its facts. `levels` is scratch space."""
    ranks[:], rows = MISSING, rows[~np.isnan(numbers[rows])]
    values = numbers[rows]
    if facts["labels"] != NUMERIC or not len(rows):
        ranks[rows] = values
        return
    is_new = np.append(True, values[1:] != values[:-1])
    ranks[rows], levels = is_new.cumsum() - 1, values[is_new]
    close = np.arange(len(levels)) - (levels + CLOSE).searchsorted(levels)
    close_values[facts["first_level"] :][: len(levels)] = np.minimum(close, CLOSE_COUNT_LIMIT)
    facts["levels"], facts["most_close"] = len(levels), close.max()
    facts["lowest"], facts["highest"] = levels[0], levels[-1]


@kernel
def _rank_nonzeros(
    numbers: Array, inputs: Array, keys: Array, starts: Array, zero_ranks: Array, levels: Array, close_values: Array
) -> None:
    """Turn the stored rows into keys. Zero is ranked too, before the first positive number."""
    first = 0
    for column in range(len(inputs)):
        facts, own, zero = inputs[column], levels[first:], -1
        for place in range(starts[column], starts[column + 1]):
            if zero < 0 and numbers[place] > 0:
                zero = _level(0.0, facts, own)
            keys[place] = make_key(_level(numbers[place], facts, own), keys[place])
        zero_ranks[column] = _level(0.0, facts, own) if zero < 0 else zero
        facts["first_value"] = facts["first_level"] = first
        _describe_levels(own, facts, close_values)
        first += facts["levels"]
