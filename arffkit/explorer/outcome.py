"""Calling the library, and keeping what the command line would have written to standard error."""

import logging
import threading
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

from arffkit.controls import using_interface
from arffkit.errors import ArffkitError, ArffkitWarning, logger

#: Warning filters and Matplotlib belong to the whole process, so calls take turns.
_TURN = threading.RLock()


class Message(NamedTuple):
    kind: Literal["note", "warning", "error"]
    text: str


class Outcome(NamedTuple):
    """`value` is None if the work failed."""

    value: Any = None
    messages: tuple[Message, ...] = ()


def attempt(work: Callable[..., Any], *arguments: Any) -> Outcome:
    value = None
    with _TURN, using_interface("page"), _listening() as heard:
        try:
            value = work(*arguments)
        except ArffkitError as error:
            heard.append(Message("error", str(error)))
        except MemoryError:
            heard.append(Message("error", "Out of memory. Use fewer rows or attributes."))
        except Exception as error:
            traceback.print_exc()
            heard.append(Message("error", f"A fault in arffkit: {error!r}. The terminal has the details."))
    return Outcome(value, tuple(dict.fromkeys(heard)))


class _Notes(logging.Handler):
    def __init__(self, heard: list[Message]) -> None:
        super().__init__()
        self.heard = heard

    def emit(self, record: logging.LogRecord) -> None:
        self.heard.append(Message("note", record.getMessage()))


@contextmanager
def _listening() -> Iterator[list[Message]]:
    heard: list[Message] = []
    handlers, level = logger.handlers, logger.level
    logger.handlers = [_Notes(heard)]
    logger.setLevel(logging.INFO)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", ArffkitWarning)
            warnings.showwarning = lambda message, *_, **__: heard.append(Message("warning", str(message)))
            yield heard
    finally:
        logger.handlers = handlers
        logger.setLevel(level)
