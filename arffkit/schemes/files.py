"""The one gate through which an option may read a file that it names.

A scheme that is pasted on the web page, or stored in a model file, may come from anyone, so it can read no file.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from arffkit.controls import current_interface
from arffkit.errors import OptionError

_refused = ContextVar("files_refused", default=False)


@contextmanager
def refusing_files() -> Iterator[None]:
    """Within the block no option reads a file, as is always so on the web page."""
    token = _refused.set(True)
    try:
        yield
    finally:
        _refused.reset(token)


def check_may_read(path: str, cure: str) -> None:
    """Call this before an option's file is opened or even looked for. `cure` says how to do without the file."""
    if _refused.get() or current_interface() == "page":
        raise OptionError(f"{path!r} would be read as a file, and an option cannot name a file here. {cure}")
