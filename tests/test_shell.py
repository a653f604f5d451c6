"""Quoting for Windows' shells. tests/test_windows.py gives such lines to cmd.exe itself."""

import pytest

from arffkit.shell import windows_line


@pytest.mark.parametrize(
    ("word", "quoted"),
    [
        (r"data\iris.csv", r"data\iris.csv"),
        ("C=10", "C=10"),
        ("--ignore", "--ignore"),
        ("", '""'),
        ("R&D.arff", '"R&D.arff"'),
        ("sample id", '"sample id"'),
        ("a,b", '"a,b"'),
        ("my data\\", '"my data\\\\"'),
        ('say "a&b"', '"say ""a&b"""'),
        ("50%", '"50%"'),
        ("%PATH%.csv", '%"PATH"%".csv"'),
        ("cost $", '"cost $"'),
        ("cost $US", 'c"ost "$"US"'),
        ("two\nlines", '"two lines"'),
    ],
)
def test_a_word_for_windows(word, quoted):
    assert windows_line(["arffkit", word]) == f"arffkit {quoted}"
