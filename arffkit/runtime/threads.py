"""One budget of threads, shared by nested loops such as folds and trees."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar, copy_context
from typing import TypeVar

from arffkit.errors import OptionError
from arffkit.runtime.progress import tracked

T = TypeVar("T")
R = TypeVar("R")

_LEAST_SHARED_SIZE = 20_000

_budget: ContextVar[int | None] = ContextVar("budget", default=None)


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def thread_count() -> int:
    """How many threads the current piece of work may use."""
    return _budget.get() or core_count()


@contextmanager
def using_jobs(jobs: int | None) -> Iterator[None]:
    """Set the budget. None keeps the current one; as in scikit-learn, -1 is all cores and -2 all but one."""
    if jobs == 0:
        raise OptionError("jobs cannot be 0. Give a number of threads, or -1 for all cores.")
    token = _budget.set(_budget.get() if jobs is None else jobs if jobs > 0 else max(1, core_count() + 1 + jobs))
    try:
        yield
    finally:
        _budget.reset(token)


def threads_for(size: int) -> AbstractContextManager[None]:
    """Keep to one thread if each item of the work is an array too small for threads to gain on."""
    return using_jobs(None if size >= _LEAST_SHARED_SIZE else 1)


def map_threads(function: Callable[[T], R], items: Iterable[T], label: str, total: int | None = None) -> Iterator[R]:
    """Yield function(item) in order, showing progress under the label. Only code that releases the GIL gains.

    With `total`, their number, the items are drawn only as threads come free.
    """
    if total is None:
        items = list(items)
        total = len(items)
    workers = min(thread_count(), total)
    results = _pooled(function, items, workers) if workers > 1 else map(function, items)
    return tracked(results, label, total)


def _pooled(function: Callable[[T], R], items: Iterable[T], workers: int) -> Iterator[R]:
    from concurrent.futures import Future, ThreadPoolExecutor

    share = thread_count() // workers

    def run(item: T) -> R:
        with using_jobs(share):
            return function(item)

    pool = ThreadPoolExecutor(workers)
    pending: deque[Future[R]] = deque()
    try:
        for item in items:
            pending.append(pool.submit(copy_context().run, run, item))
            if len(pending) > 2 * workers:  # finished results must not pile up
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
