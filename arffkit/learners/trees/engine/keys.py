"""Reading one attribute for the rows of a node, as keys that pack each row's rank and slot.

numba drops the branch that `sparse is None` rules out, so dense data never compiles the sparse code.
"""

from arffkit.arithmetic.quicksort import make_key, rank_of, slot_of
from arffkit.learners.trees.engine.arrays import copy
from arffkit.learners.trees.engine.columns import Columns, SparseColumns, SparseRows
from arffkit.learners.trees.engine.passes import read_column
from arffkit.learners.trees.engine.tree import Array
from arffkit.learners.trees.engine.workspace import NodeRows
from arffkit.runtime.compiler import jitable, never_inline
from arffkit.runtime.conversions import unsigned

#: Looking up one row's value costs as much as reading so many of a column's values in order.
_READS_PER_LOOKUP = 12


@jitable
def index_slots(node: NodeRows) -> None:
    """Fill `node.slots`, which leads from a sparse column's rows to their slots in the node."""
    for slot in range(len(node.rows) if len(node.slots) else 0):
        node.slots[node.rows[slot]] = slot


@jitable
def slot_in(rows: Array, slots: Array, row: int) -> int:
    """The row's slot, or -1 if it is not in the node. `slots` may hold stale entries of other nodes."""
    slot = min(slots[row], len(rows) - 1)
    return slot if rows[slot] == row else -1


@never_inline
def read_keys(ranks: Array, sparse: SparseColumns | None, attribute: int, node: NodeRows, keys: Array) -> None:
    """Write a key for each of the node's rows into `keys`, in slot order."""
    if sparse is None:
        read_column(ranks[attribute], node.rows, keys)
    elif is_short(sparse, attribute, len(node.rows)):
        for slot in range(len(node.rows)):
            keys[slot] = make_key(sparse.zero_ranks[attribute], slot)
        for key in sparse.keys[sparse.starts[attribute] : sparse.starts[attribute + 1]]:
            slot = slot_in(node.rows, node.slots, slot_of(key))
            if slot >= 0:
                keys[slot] = make_key(rank_of(key), slot)
    else:
        for slot in range(len(node.rows)):
            keys[slot] = make_key(
                _look_up(sparse.by_row, node.rows[slot], attribute, sparse.zero_ranks[attribute]), slot
            )


@jitable
def is_short(sparse: SparseColumns | None, attribute: int, size: int) -> bool:
    """Whether this is a sparse column that is quicker to read whole than to look `size` rows up in."""
    if sparse is None:
        return False
    else:  # noqa: RET505
        return sparse.starts[attribute + 1] - sparse.starts[attribute] <= _READS_PER_LOOKUP * size


@jitable
def rank_at(ranks: Array, sparse: SparseColumns | None, attribute: int, row: int) -> int:
    if sparse is None:
        return ranks[unsigned(attribute), unsigned(row)]
    else:  # noqa: RET505
        return _look_up(sparse.by_row, row, attribute, sparse.zero_ranks[attribute])


@jitable
def _look_up(by_row: SparseRows, row: int, attribute: int, zero_rank: int) -> int:
    """The rank of one row's value, by binary search among the row's nonzero inputs."""
    place, count = by_row.starts[row], by_row.starts[row + 1] - by_row.starts[row]
    while count > 1:
        half = count >> 1
        place += half * (by_row.inputs[place + half] <= attribute)
        count -= half
    return by_row.ranks[place] if count and by_row.inputs[place] == attribute else zero_rank


@jitable
def value_of(columns: Columns, attribute: int, rows: Array, key: int) -> float:
    """The number that a key stands for."""
    place = columns.row_starts[rows[slot_of(key)]] if len(columns.row_starts) else rank_of(key)
    return columns.values[columns.inputs[attribute]["first_value"] + place]


@jitable
def condense(sparse: SparseColumns | None, attribute: int, node: NodeRows, least: float, keys: Array) -> int:
    """Write sorted keys for a sparse attribute, with all the zeros of a class merged into one row. Return the count.

    The merged rows take the slots after the node's own. The count is 0 if the nonzero rows weigh less than `least`.
    """
    if sparse is None:
        return 0
    else:  # noqa: RET505
        size, count, negatives, weight = len(node.rows), 0, 0, 0.0
        for key in sparse.keys[sparse.starts[attribute] : sparse.starts[attribute + 1]]:
            slot = slot_in(node.rows, node.slots, slot_of(key))
            keys[count] = key - slot_of(key) + slot
            count += slot >= 0
        for key in keys[:count]:
            negatives += rank_of(key) < sparse.zero_ranks[attribute]
            weight += node.weights[slot_of(key)]
        if weight < least:
            return 0
        if count == size:
            return count
        classes = len(node.totals)
        copy(node.totals, node.weights[size:])
        for place in range(count - 1, -1, -1):
            slot = slot_of(keys[place])
            node.weights[size + node.classes[slot]] -= node.weights[slot]
            keys[place + (classes if place >= negatives else 0)] = keys[place]
        for label in range(classes):
            node.classes[size + label] = label
            keys[negatives + label] = make_key(sparse.zero_ranks[attribute], size + label)
        return count + classes
