"""Working through a large tree in parts that fit the processor's cache.

A deep node's rows lie far apart in the columns. So a kernel pauses at the first node of each subtree that is
small enough, and finishes that subtree on a copy of just its rows. The order of the nodes stays the same.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from arffkit.learners.trees.engine.columns import NOT_TWO_VALUED, Columns
from arffkit.learners.trees.engine.tree import Array
from arffkit.learners.trees.engine.two_valued import rare_bits
from arffkit.learners.trees.engine.workspace import Workspace
from arffkit.runtime.compiler import jitable, should_pause

_PART_CELLS = 2_400_000
#: A subtree is taken to have so many levels. Copying its rows pays only if those levels read each input about once.
_LEVELS = 10


class Batch(NamedTuple):
    """One call of a kernel, which works on the stack of tasks and returns how many still wait."""

    waiting: int  # the height of the stack
    floor: int  # the kernel returns when the stack is down to this height
    part_rows: int  # it also returns at a node that has at most so many rows and is not tiny. 0 for never


@jitable
def batch_continues(tasks: Array, waiting: int, batch: Batch) -> bool:
    """Whether a kernel should take the next task. A tree's depth cannot be foreseen, so uncompiled calls also pause."""
    return _has_task(tasks, waiting, batch) and not should_pause()


@jitable
def _has_task(tasks: Array, waiting: int, batch: Batch) -> bool:
    if waiting == batch.floor:
        return False
    return not batch.part_rows // 64 < tasks[waiting - 1]["end"] - tasks[waiting - 1]["start"] <= batch.part_rows


def work_through(
    columns: Columns,
    rows: Array,
    weights: Array,
    space: Workspace,
    reads: int,
    run_batch: Callable[[Columns, Batch], int],
) -> None:
    """Run a kernel over a whole tree, whose root has these rows. The kernel reads about `reads` inputs at each node."""
    space.start_with(rows, weights)
    finish_tasks(columns, 1, space, reads, run_batch)


def finish_tasks(
    columns: Columns, waiting: int, space: Workspace, reads: int, run_batch: Callable[[Columns, Batch], int]
) -> None:
    """Like `work_through`, for a workspace in which so many tasks already wait."""

    def finish(columns: Columns, batch: Batch) -> int:
        waiting = run_batch(columns, batch)
        while _has_task(space.tasks, waiting, batch):
            waiting = run_batch(columns, batch._replace(waiting=waiting))
        return waiting

    ranked = np.count_nonzero(columns.inputs["rare"] == NOT_TWO_VALUED)  # the others are read from their bits
    large = ranked * columns.ranks.shape[1] > 3 * _PART_CELLS and len(columns.inputs) <= _LEVELS * reads
    part_rows = _PART_CELLS // len(columns.inputs) if large else 0
    while waiting := finish(columns, Batch(waiting, 0, part_rows)):
        task = space.tasks[waiting - 1]
        listed = space.lists.rows[task["start"] : task["end"]]
        own, listed[:] = listed.astype(np.intp), np.arange(len(listed))
        ranks = columns.ranks.take(own, axis=1)
        part = columns._replace(
            ranks=ranks,
            rare_bits=rare_bits(columns.inputs, ranks),
            row_starts=columns.row_starts[own],
            classes=columns.classes[own],
        )
        waiting = finish(part, Batch(waiting, waiting - 1, 0))
        listed[:] = own[listed]  # restore the row numbers, since pruning reads these rows again
