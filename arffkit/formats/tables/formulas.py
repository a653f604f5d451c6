"""Keeping text from running as a formula when a spreadsheet opens a CSV file.

CSV cannot mark a cell as text, so such text gets the apostrophe that spreadsheets use for the purpose,
and our reader takes it off again. Text that already starts that way gets one more, so no two texts collide.
"""

import re

from arffkit.dataset.labels import label_number

_SIGNED = re.compile(r"'*(\s*[-=+@].*)", re.DOTALL)


def _could_run(text: str) -> bool:
    """Signs alone, like the labels + and -, are no formula, and nor is a number."""
    found = _SIGNED.fullmatch(text)
    return found is not None and bool(found[1].strip("-=+@ ")) and label_number(found[1]) is None


def guarded(text: str) -> str:
    """The text as it is safe to write in a CSV cell."""
    return f"'{text}" if _could_run(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _could_run(text) else text
