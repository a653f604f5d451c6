"""Commands to paste, quoted for the user's shell so that names stay text."""

import os
import shlex
import subprocess
from collections.abc import Iterable


def shell_line(words: Iterable[object]) -> str:
    """The words as one command line."""
    texts = [str(word) for word in words]
    return subprocess.list2cmdline(texts) if os.name == "nt" else shlex.join(texts)
