"""Reading back the filters that a relation name records, and telling whether they spoil a test.

The name is only a hint. It does not tell which attribute was the class, or whether the file was a later batch.
"""

import re
from contextlib import suppress
from typing import NamedTuple

from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError, OptionError, listed, warn
from arffkit.filters.base import Filter
from arffkit.filters.multi import MultiFilter
from arffkit.schemes.registry import SCHEMES, scheme_class, short_name

_START = "-weka.filters."
#: What PrincipalComponents adds to the relation name, before its own suffix.
COMPONENTS_MARK = "_principal components"

_SHAPED = "the classes of the test rows have shaped the attributes"
_COPIED = "copies of test rows are among the training rows"
#: For each filter that leaks, why a cross-validation of its output scores too well.
_LEAKS = {
    "weka.filters.supervised.attribute.AttributeSelection": "the test rows have helped to choose the attributes",
    "weka.filters.supervised.attribute.Discretize": _SHAPED,
    "weka.filters.supervised.attribute.NominalToBinary": _SHAPED,
    "weka.filters.supervised.instance.Resample": _COPIED,
    "weka.filters.supervised.instance.SMOTE": "blends of test rows are among the training rows",
    "weka.filters.unsupervised.attribute.StringToWordVector": _SHAPED,
    "weka.filters.unsupervised.instance.Resample": _COPIED,
}
#: The filters that change the numbers and not the header, so that a file which lacks one still seems to match.
_SCALING = ("weka.filters.unsupervised.attribute.Normalize", "weka.filters.unsupervised.attribute.Standardize")


class RecordedFilter(NamedTuple):
    weka_class: str
    #: Its flags and values, run together as the relation name has them.
    flags: str
    #: None if arffkit lacks the filter or cannot read its flags, as when another version of Weka wrote them.
    scheme: Filter | None

    @property
    def spec(self) -> str:
        """What a user would type for it. Flags that could not be read are left out."""
        return self.scheme.short_scheme if self.scheme else short_name("filter", self.weka_class)


class Leak(NamedTuple):
    filter: RecordedFilter
    #: A clause that says why the scores are too good.
    reason: str


def recorded_filters(relation: str) -> list[RecordedFilter]:
    """The filters in the order that they ran. A MultiFilter is left out, since its members are recorded before it."""
    recorded = []
    for piece in relation.replace(COMPONENTS_MARK, "").split(_START)[1:]:
        name, hyphen, flags = piece.partition("-")
        weka_class = _START[1:] + name
        if weka_class != MultiFilter.weka_class:
            recorded.append(RecordedFilter(weka_class, hyphen + flags, _parsed(weka_class, hyphen + flags)))
    return recorded


def _parsed(weka_class: str, flags: str) -> Filter | None:
    """Flags are matched in their printed order, each with the shortest value that lets the rest match.

    A value never ends in a space, which tells a filter's own flags from those of a scheme inside it.
    """
    if weka_class not in SCHEMES["filter"]:
        return None
    default = scheme_class("filter", weka_class)()
    options = default.options_in_line()
    parts = (f"(?:{re.escape(option.flag)}({'' if option.is_switch else '.+?(?<! )'}))?" for option in options)
    if match := re.fullmatch("".join(parts), flags, re.DOTALL):
        given = [
            (option.flag, value) for option, value in zip(options, match.groups(), strict=True) if value is not None
        ]
        with suppress(OptionError):
            return default.with_flags([word for pair in given for word in pair if word])
    return None


def check_same_scale(train: Dataset, test: Dataset, test_name: str) -> None:
    """Refuse a test set if it was scaled and the training data was not, or the reverse.

    Only relation names that begin alike can show that. Any other may have lost its record, so it gets a warning.
    """
    in_train, in_test = (
        [each.spec for each in recorded_filters(data.relation) if each.weka_class in _SCALING] for data in (train, test)
    )
    if bool(in_train) == bool(in_test):
        return
    scaled, other = ("The training data", test_name) if in_train else (test_name, "the training data")
    cause = f"{scaled} went through {listed(in_train or in_test)}, but {other}"
    cure = "Start from both files as they were before, and filter them together."
    if train.relation.partition(_START)[0] == test.relation.partition(_START)[0]:
        raise DataError(f"{cause} did not, so the predictions would mean nothing. {cure}")
    warn(f"{cause} does not record that. If it did not, the predictions mean nothing. {cure}")


def leaks(data: Dataset) -> list[Leak]:
    """The recorded filters after which test rows taken from the data, whose class is chosen, are no longer unseen."""
    return [Leak(each, _LEAKS[each.weka_class]) for each in recorded_filters(data.relation) if _leaks(each, data)]


def _leaks(recorded: RecordedFilter, data: Dataset) -> bool:
    if recorded.weka_class.endswith(".NominalToBinary") and not data.class_attribute.is_number:
        return False
    if recorded.weka_class.endswith(".StringToWordVector"):  # It chooses words by class, unless it has -O.
        return data.class_attribute.is_nominal and "-O-tokenizer" not in recorded.flags
    if recorded.flags.startswith("-Eweka.attributeSelection.PrincipalComponents"):  # They do not look at the class.
        return False
    return recorded.weka_class in _LEAKS and "-no-replacement" not in recorded.flags
