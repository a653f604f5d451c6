"""The standard streams: results on one, and notes, warnings, errors and progress on the other."""

import errno
import io
import logging
import os
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import copy_context
from pathlib import Path
from typing import Any, TypeVar

import click

from arffkit.controls import using_interface
from arffkit.errors import ArffkitError, ArffkitWarning, OptionError, logger

T = TypeVar("T")

_QUIET_SECONDS = 1.0
_REDRAW_SECONDS = 0.2

#: The progress bar that is on the screen, if any.
_bars: list[Any] = []


class _RedirectedOutput(io.FileIO):
    """Standard output when it is a file or a pipe, which can fail."""

    def write(self, content: Any) -> int:
        try:
            return super().write(content)
        except OSError as error:
            if error.errno in (errno.EPIPE, errno.EINVAL):  # The reader has had enough; Windows says so with EINVAL.
                raise BrokenPipeError(errno.EPIPE, error.strerror) from error
            cause = "it is closed" if error.errno == errno.EBADF else error.strerror
            raise click.ClickException(
                f"Standard output cannot be written: {cause}. Send it to a terminal, or to a file on a disk with room."
            ) from error


def prepare_streams() -> None:
    """Let standard output hold any name, and report a failure to write it as an error of the command."""
    if sys.stdout is None:  # It was closed. A stand-in that refuses writes keeps other files from taking its number.
        os.dup2(os.open(os.devnull, os.O_RDONLY), 1)
    if sys.stderr is None:
        sys.stderr = Path(os.devnull).open("w", errors="backslashreplace")  # noqa: SIM115
    if sys.stdout is not sys.__stdout__:
        return
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.isatty():
        sys.stdout.reconfigure(errors="backslashreplace")
    else:
        buffered = io.BufferedWriter(_RedirectedOutput(1, "w", closefd=False))
        sys.stdout = io.TextIOWrapper(buffered, "utf-8", "backslashreplace")


def say(message: str) -> None:
    """Write a line to standard error. A bar is wiped with spaces, since some consoles would print an escape code."""
    for bar in _bars.copy():
        bar.clear()
    click.echo(message, err=True)


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


@contextmanager
def reporting_messages() -> Iterator[None]:
    """Show the library's notes and warnings once each, and turn its errors into a message and an exit status."""
    said: set[str] = set()

    def is_new(text: str) -> bool:
        new = text not in said
        said.add(text)
        return new

    def show_warning(message: Warning | str, *_: Any, **__: Any) -> None:
        text = str(message).partition("\n\n")[0]  # The rest of a scikit-learn warning is links to its manual.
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

    tqdm.set_lock(threading.RLock())  # Its default lock is a semaphore, which would outlive an abrupt exit.
    while thread.is_alive():
        step = monitor.step
        uncounted = "{desc}: {n}, {elapsed}" if step else "{desc}: {elapsed}"
        layout = "{desc}: {n}/{total} |{bar}| {remaining} left" if step and step.total else uncounted
        label, total, done = (step.label, step.total, step.done) if step else ("Working", None, 0)
        with tqdm(desc=label, total=total, initial=done, bar_format=layout, leave=False, disable=None) as bar:
            _bars[:] = [bar]
            while thread.is_alive() and monitor.step is step:
                thread.join(_REDRAW_SECONDS)
                bar.n = step.done if step else 0
                bar.refresh()
    _bars.clear()
