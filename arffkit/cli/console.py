"""Standard error: notes, warnings, errors and progress."""

import logging
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import copy_context
from typing import Any, TypeVar

import click

from arffkit.controls import using_interface
from arffkit.errors import ArffkitError, ArffkitWarning, OptionError, logger

T = TypeVar("T")

_QUIET_SECONDS = 1.0
_REDRAW_SECONDS = 0.2


def say(message: str) -> None:
    """Write a line to standard error, over any progress bar."""
    click.echo(f"\r\x1b[K{message}" if sys.stderr.isatty() else message, err=True)


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


@contextmanager
def speaking() -> Iterator[None]:
    """Show the library's notes and warnings once each, and turn its errors into a message and an exit status."""
    said: set[str] = set()

    def is_new(text: str) -> bool:
        new = text not in said
        said.add(text)
        return new

    def show_warning(message: Warning | str, *_: Any, **__: Any) -> None:
        text = str(message).partition("\n\n")[0]  # scikit-learn goes on with links to its manual
        if is_new(text):
            unfinished = type(message).__name__ == "ConvergenceWarning"
            say(f"Warning: {text}" + "\nRaise the cap with --set max_iter=N, or scale the inputs." * unfinished)

    handler, level = _Notes(), logger.level
    handler.addFilter(lambda record: is_new(record.getMessage()))
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    try:
        with warnings.catch_warnings(), using_interface("command"):
            warnings.simplefilter("always", ArffkitWarning)
            warnings.showwarning = show_warning
            yield
    except ArffkitError as error:
        failure = click.ClickException(str(error))
        failure.exit_code = 2 if isinstance(error, OptionError) else 1  # type: ignore[misc]
        raise failure from error
    except MemoryError as error:
        raise click.ClickException("Out of memory. Use fewer rows or attributes, or --jobs 1.") from error
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)


def with_progress(work: Callable[[], T]) -> T:
    """Compute on another thread, so that this one can draw progress and answer Ctrl-C at once.

    Write files after it returns: an interrupted thread is abandoned and cannot remove its drafts.
    """
    from arffkit.runtime.progress import Monitor, monitoring

    monitor = Monitor()
    results: list[T] = []
    errors: list[BaseException] = []

    def run() -> None:
        try:
            with monitoring(monitor):
                results.append(work())
        except BaseException as error:
            errors.append(error)

    thread = threading.Thread(target=copy_context().run, args=(run,), daemon=True)
    thread.start()
    try:
        thread.join(_QUIET_SECONDS)
        if thread.is_alive():
            _draw_until_done(thread, monitor)
    finally:
        monitor.stopped = True
    if errors:
        raise errors[0]
    return results[0]


def _draw_until_done(thread: threading.Thread, monitor: Any) -> None:
    from tqdm import tqdm

    tqdm.set_lock(threading.RLock())  # its default lock is a semaphore that outlives an abrupt exit
    while thread.is_alive():
        step = monitor.step
        layout = "{desc}: {n}/{total} |{bar}| {remaining} left" if step else "{desc}: {elapsed}"
        label, total, done = (step.label, step.total, step.done) if step else ("Working", None, 0)
        with tqdm(desc=label, total=total, initial=done, bar_format=layout, leave=False, disable=None) as bar:
            while thread.is_alive() and monitor.step is step:
                thread.join(_REDRAW_SECONDS)
                bar.n = step.done if step else 0
                bar.refresh()
