"""Warning of a file that was filtered as a whole, so that rows held out of it are not really unseen."""

from collections.abc import Sequence

from arffkit.controls import control, current_interface, flag_words
from arffkit.dataset.dataset import Dataset
from arffkit.errors import warn
from arffkit.filters.history import leaks, recorded_filters
from arffkit.learners.base import Learner
from arffkit.shell import shell_line


def warn_of_leaks(data: Dataset, learners: Sequence[Learner]) -> None:
    found = leaks(data)
    if not found:
        return
    first, reason = found[0]
    recorded = recorded_filters(data.relation)
    specs = [each.spec for each in recorded[recorded.index(first) :]]
    name = first.spec.split()[0]
    wrapper = "AttributeSelectedClassifier, or " if name == "AttributeSelection" else ""
    warn(
        f"{data.title}: its relation name shows that {name} was applied to the whole file, so {reason}, and these "
        f"scores are too good. For honest ones, take the data as it was before {name}, and filter inside each fold "
        f"with {wrapper}{_cure(specs, data, learners)}"
    )


def _cure(specs: list[str], data: Dataset, learners: Sequence[Learner]) -> str:
    if current_interface() == "page":
        return f"{control('--classifier', 'FilteredClassifier')}."
    if current_interface() == "python" or len(learners) != 1:
        return f"{control('--filter', specs)}."
    words = ["arffkit", "eval", "--classifier", learners[0].short_scheme, *flag_words("--filter", specs)]
    if data.class_column != len(data.attributes) - 1:
        words += ["--class", data.class_attribute.name]
    return f"this command:\n  {shell_line([*words, '--train', 'UNFILTERED.arff'])}"
