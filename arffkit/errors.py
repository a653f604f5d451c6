"""What arffkit raises, and how it speaks without printing."""

import logging
import warnings
from collections.abc import Iterable

logger = logging.getLogger("arffkit")


class ArffkitError(Exception):
    """Bad input. The message gives the cause and the cure."""


class DataError(ArffkitError, ValueError):
    """A file or table that cannot be read, written or learnt from. Commands exit with status 1."""


class OptionError(ArffkitError, ValueError):
    """An unknown or impossible classifier, option or argument. Commands exit with status 2."""


class ArffkitWarning(UserWarning):
    """The work was done, but its result needs care."""


def note(message: str) -> None:
    """Tell the user of a choice made for them. Commands show it; Python users see it through logging."""
    logger.info(message)


def warn(message: str) -> None:
    warnings.warn(message, ArffkitWarning, stacklevel=3)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence with a leading space that offers the nearest known word, or nothing."""
    from difflib import get_close_matches

    spellings = {name.lower(): name for name in known}
    nearest = get_close_matches(word.lower(), spellings, n=1)
    return f" Did you mean {spellings[nearest[0]]!r}?" if nearest else ""


def listed(names: Iterable[object], most: int = 8) -> str:
    """Names for a message, cut short when there are many."""
    texts = [str(name) for name in names]
    rest = f" and {len(texts) - most} more" if len(texts) > most else ""
    return ", ".join(texts[:most]) + rest


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
