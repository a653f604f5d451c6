"""The options that several searches have: a list of attributes, and where to cut a ranking."""

import sys
from typing import Any

import numpy as np

from arffkit.arithmetic.numbers import aligned_text
from arffkit.dataset.dataset import Dataset
from arffkit.filters.ranges import listed_positions
from arffkit.saving.records import Floats, Indices
from arffkit.schemes.options import option
from arffkit.schemes.scheme import Scheme
from arffkit.schemes.values import Range, Real, Whole
from arffkit.selection.base import Ranking

NO_THRESHOLD = -sys.float_info.max


class _ListedAttributes(Range):
    """A range that keeps a comma at its end, since Weka's lines have one after a list of all the inputs."""

    def convert(self, given: Any) -> str:
        text = super().convert(given)
        return text + "," * bool(text and str(given).endswith(","))


class _Threshold(Real):
    """A number, or none for the least that there is."""

    def convert(self, given: Any) -> float:
        return NO_THRESHOLD if str(given).lower() == "none" else super().convert(given)

    def text(self, value: float) -> str:
        return "none" if value == NO_THRESHOLD else super().text(value)


def attribute_list(help: str) -> Any:
    """Declare the field that Weka calls the start set."""
    return option("-P", "", _ListedAttributes(), help, always=False, synonyms=("startSet",))


def threshold_option(**details: Any) -> Any:
    """Declare the field `threshold`."""
    return option("-T", NO_THRESHOLD, _Threshold(), "Keep the attributes whose merit is above this.", **details)


def count_option(**details: Any) -> Any:
    """Declare the field `n_features_to_select`."""
    help = "Keep so many attributes, whatever the threshold. With -1, the threshold decides."
    return option("-N", -1, Whole(least=-1, none=-1), help, synonyms=("numToSelect", "n"), **details)


def listed_attributes(search: Scheme, text: str, header: Dataset) -> list[int]:
    return listed_positions(search, text, len(header.attributes), header.title)


def spelled_out(search: Scheme, text: str, header: Dataset) -> str:
    """The numbers of a range, in its order. All the attributes give the inputs, each followed by a comma."""
    listed = listed_attributes(search, text, header)
    if listed == list(range(len(header.attributes))) or text.endswith(","):
        return "".join(f"{index + 1}," for index in listed if index != header.class_index)
    return ",".join(str(index + 1) for index in listed)


def cut_ranking(ranked: Indices, merits: Floats, count: int, threshold: float) -> Ranking:
    return Ranking(ranked[: count if count >= 0 else np.count_nonzero(merits > threshold)], ranked, merits)


def threshold_line(threshold: float) -> str:
    if threshold == NO_THRESHOLD:
        return ""
    return f"\tThreshold for discarding attributes: {aligned_text(threshold, 8, 4)}\n"


def merit_line(merit: float) -> str:
    return f"\tMerit of best subset found: {aligned_text(abs(merit), 8, 3)}\n"
