"""Inputs with just two values and none missing, such as indicators and the presence of words.

Such an input has only one test, so a node needs no sorting: it adds up the rows that have the rarer value.
"""

import numpy as np

from arffkit.arithmetic.quicksort import make_key
from arffkit.learners.trees.engine.arrays import fill
from arffkit.learners.trees.engine.columns import NOT_TWO_VALUED, NUMERIC, Columns, SparseColumns
from arffkit.learners.trees.engine.tree import Array
from arffkit.learners.trees.engine.workspace import NodeRows
from arffkit.runtime.compiler import jitable, never_inline
from arffkit.runtime.conversions import unsigned


def mark_two_valued(inputs: Array, highest_ranks: Array, rare_ranks: Array) -> None:
    """Give each input with two values its `rare` rank. Values too close for J48 to cut between do not count as two."""
    fits = np.where(inputs["labels"] == NUMERIC, inputs["most_close"] == 0, inputs["labels"] == 2)
    inputs["rare"] = np.where(fits & (highest_ranks == 1), rare_ranks, NOT_TWO_VALUED)


def rare_bits(inputs: Array, ranks: Array) -> Array:
    """`Columns.rare_bits` for these dense ranks."""
    bits, chosen = np.zeros((len(ranks), -(-ranks.shape[1] // 8)), np.uint8), inputs["rare"] != NOT_TWO_VALUED
    if chosen.any():
        bits[chosen] = np.packbits(ranks[chosen] == inputs["rare"][chosen, None].astype(np.uint32), 1, "little")
    return bits


@jitable
def has_bits(columns: Columns, attribute: int) -> bool:
    """Whether the input is two-valued and dense."""
    return len(columns.rare_bits) > 0 and columns.inputs[attribute]["rare"] != NOT_TWO_VALUED


@jitable
def bit_at(bits: Array, row: int) -> int:
    return (int(bits[unsigned(row >> 3)]) >> (row & 7)) & 1


@never_inline
def read_two_valued(bits: Array, rare: int, node: NodeRows, keys: Array) -> None:
    """Like `read_keys`. The bits stay in the processor's cache, where the ranks of many inputs do not."""
    for slot in range(len(node.rows)):
        keys[slot] = make_key(bit_at(bits, int(node.rows[slot])) ^ rare ^ 1, slot)


@jitable
def tabulate_two(columns: Columns, attribute: int, node: NodeRows, scratch: Array, table: Array) -> None:
    """Give the table a line of class weights for each rank of a dense input."""
    rare, classes = columns.inputs[attribute]["rare"], len(node.totals)
    fill(table[rare, :classes], 0.0)
    add_rare(columns.rare_bits[attribute], node, scratch, table[rare])
    for place in range(classes):
        table[1 - rare, place] = node.totals[place] - table[rare, place]


@jitable
def add_rare(bits: Array, node: NodeRows, scratch: Array, sums: Array) -> None:
    """Add the rows whose bit is set to their classes' sums. Listing them first leaves no branch to mispredict."""
    count = 0
    for slot in range(len(node.rows)):
        scratch[unsigned(count)] = slot
        count += bit_at(bits, int(node.rows[slot]))
    for slot in scratch[:count]:
        sums[node.classes[unsigned(slot)]] += node.weights[unsigned(slot)]


@jitable
def add_nonzeros(sparse: SparseColumns | None, node: NodeRows, sums: Array) -> None:
    """Like `add_rare`, for all sparse inputs at once, each with a line of the sums. It reads only the node's rows."""
    if sparse is not None:
        starts, inputs, _ = sparse.by_row
        for slot in range(len(node.rows)):
            row, label, weight = int(node.rows[slot]), node.classes[slot], node.weights[slot]
            for attribute in inputs[starts[row] : starts[row + 1]]:
                sums[unsigned(attribute), label] += weight
