"""Columns of free text: telling them from labels, and sharing work on them between folds."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from arffkit.dataset.dataset import Dataset

_SAMPLE_LABELS = 1000
#: A label with this many words is a sentence, however often it is repeated.
_SENTENCE_WORDS = 6


def is_free_text(data: Dataset, index: int) -> bool:
    """Whether a nominal attribute's labels are mostly sentences, or mostly phrases that few rows share."""
    labels = data.attributes[index].labels
    words = _typical_words(labels)
    if not 1 < words < _SENTENCE_WORDS:
        return words >= _SENTENCE_WORDS
    return are_unshared_phrases(labels, int(np.count_nonzero(~np.isnan(data.column(index)))))


def are_unshared_phrases(labels: Sequence[str], rows: int) -> bool:
    return 2 * len(labels) > rows and _typical_words(labels) > 1


def _typical_words(labels: Sequence[str]) -> int:
    counts = sorted(len(label.split()) for label in labels[:_SAMPLE_LABELS])
    return counts[(len(counts) - 1) // 2] if counts else 0


class SharedStrings(list[str]):
    """A column's strings, which all its folds share, with what has been worked out from them, such as their tokens."""

    def __init__(self, strings: Iterable[str]) -> None:
        super().__init__(strings)
        self.derived: dict[Any, Any] = {}


def sharing_strings(data: Dataset) -> Dataset:
    """The same data. Work on its strings is done once for all subsets of its rows, and is freed with them."""
    strings = [index for index in data.objects if data.attributes[index].kind == "string"]
    return replace(data, objects={**data.objects, **{index: SharedStrings(data.objects[index]) for index in strings}})
