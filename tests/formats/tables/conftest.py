import logging
import warnings

import pytest

from arffkit import ReadOptions, read_data
from arffkit.controls import using_interface


@pytest.fixture
def read(tmp_path):
    """Save the text and read it as a command would. Keywords other than read_data's own are reading options."""

    def read(text, name="t.csv", like=None, class_attribute=None, **options):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        with using_interface("command"):
            return read_data(path, ReadOptions(**options), like=like, class_attribute=class_attribute)

    return read


@pytest.fixture
def said(caplog):
    """A function that gives the notes and warnings so far."""
    with caplog.at_level(logging.INFO, "arffkit"), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        yield lambda: "\n".join([*caplog.messages, *(str(warning.message) for warning in caught)])
