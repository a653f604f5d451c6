"""The column widths that the tables of SimpleKMeans and EM share."""

import math

from arffkit.dataset.dataset import Dataset

_LEAST_NAME_WIDTH = 11


def log10(number: float) -> float:
    """As Weka takes it, which falls just short of 3 for 1000."""
    return math.log(number) / math.log(10)


def number_width(number: float) -> int:
    """The room that Weka leaves for a number with four decimals."""
    return 7 if abs(number) < 1 else int(log10(abs(number)) + 6)


def name_width(header: Dataset, label_indent: int) -> int:
    names = (len(attribute.name) for attribute in header.attributes)
    labels = (len(label) + label_indent for attribute in header.attributes for label in attribute.labels)
    return max(2 + max(0, *names, *labels), _LEAST_NAME_WIDTH)
