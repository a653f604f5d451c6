"""Progress of long work, as state that a terminal or a web page polls from another thread."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TypeVar

T = TypeVar("T")


class Stopped(BaseException):
    """Raised inside work whose monitor was stopped. Like KeyboardInterrupt, it is not an Exception."""


@dataclass
class Step:
    label: str
    #: None for a loop that runs until it converges.
    total: int | None
    done: int = 0
    started: float = field(default_factory=time.monotonic)


@dataclass
class Monitor:
    """`step` is the outermost loop now running. Setting `stopped` ends the work at its next item."""

    step: Step | None = None
    stopped: bool = False


_monitor: ContextVar[Monitor | None] = ContextVar("monitor", default=None)


@contextmanager
def monitoring(monitor: Monitor) -> Iterator[Monitor]:
    token = _monitor.set(monitor)
    try:
        yield monitor
    finally:
        _monitor.reset(token)


@contextmanager
def showing(step: Step) -> Iterator[Step]:
    """Show this step in place of the running loop, which has to wait for it."""
    monitor = _monitor.get() or Monitor()
    loop, monitor.step = monitor.step, step
    try:
        yield step
    finally:
        monitor.step = loop


def tracked(items: Iterable[T], label: str, total: int | None) -> Generator[T, None, None]:
    """Yield the items, counting them on the current monitor and stopping when it says so."""
    monitor = _monitor.get() or Monitor()
    step = Step(label, total)
    if monitor.step is None and (total is None or total > 1):
        monitor.step = step
    try:
        for item in items:
            if monitor.stopped:
                raise Stopped
            yield item
            step.done += 1
    finally:
        if monitor.step is step:
            monitor.step = None


def counting_down(left: Callable[[], float], label: str) -> Iterator[None]:
    """Yield until no work is left, for a loop whose turns cannot be counted beforehand. It is tracked in percent."""
    monitor, whole = _monitor.get() or Monitor(), left()
    remaining = whole
    for percent in tracked(range(1, 101), label, 100):
        while remaining > whole * (100 - percent) / 100:
            if monitor.stopped:
                raise Stopped
            yield
            remaining = left()
