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

#: Warning filters and Matplotlib belong to the whole process, so only one call runs at a time.
_LOCK = threading.RLock()


class Message(NamedTuple):
    kind: Literal["note", "warning", "error"]
    text: str


class Attempt(NamedTuple):
    """What a call returned, or None if it failed, and its notes, warnings and error."""

    value: Any = None
    messages: tuple[Message, ...] = ()


def attempt(work: Callable[..., Any], *arguments: Any) -> Attempt:
    value = None
    with _LOCK, using_interface("page"), _collecting_messages() as messages:
        try:
            value = work(*arguments)
        except ArffkitError as error:
            messages.append(Message("error", str(error)))
        except MemoryError:
            messages.append(Message("error", "Out of memory. Use fewer rows or attributes."))
        except Exception as error:
            traceback.print_exc()
            messages.append(Message("error", f"A fault in arffkit: {error!r}. The terminal has the details."))
    return Attempt(value, tuple(dict.fromkeys(messages)))


class _Notes(logging.Handler):
    def __init__(self, messages: list[Message]) -> None:
        super().__init__()
        self.messages = messages

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(Message("note", record.getMessage()))


@contextmanager
def _collecting_messages() -> Iterator[list[Message]]:
    messages: list[Message] = []
    handlers, level = logger.handlers, logger.level
    logger.handlers = [_Notes(messages)]
    logger.setLevel(logging.INFO)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", ArffkitWarning)
            warnings.showwarning = lambda message, *_, **__: messages.append(Message("warning", str(message)))
            yield messages
    finally:
        logger.handlers = handlers
        logger.setLevel(level)
