"""Warning of test rows that are not really unseen, such as those held out of a file that was filtered as a whole."""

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


def warn_of_seen_rows(train: Dataset, test: Dataset) -> None:
    """Where the training rows often repeat each other, test rows match them by chance, and nothing is said."""
    if train.is_sparse or test.is_sparse or not len(test):
        return
    seen = {hash(row.tobytes()) for row in train.values}
    if len(seen) > 0.9 * len(train) and all(hash(row.tobytes()) in seen for row in test.values):
        warn(
            f"Every row of {test.title} is in {train.title} too, so these scores are too good. For honest ones, "
            "train on a file without those rows."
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
