"""How a training table is written. Its test file follows the same conventions wherever it is ambiguous."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields

from arffkit.dataset.dataset import Dataset


@dataclass(frozen=True)
class TableConventions:
    #: None for a spreadsheet.
    delimiter: str | None = None
    #: The decimal mark.
    mark: str | None = None
    #: For each column of dates that proved its order, `dd` or `MM`, whichever comes first.
    date_orders: Mapping[str, str] = field(default_factory=dict)
    #: For data that was read beside its training set, that set's `numbered_labels`.
    training_labels: Mapping[str, tuple[str, ...]] = field(default_factory=dict)


@dataclass(frozen=True, eq=False, repr=False)
class TableData(Dataset):
    """A dataset from one file, whose labels may be only some of those that its training or test file has."""

    conventions: TableConventions = field(default_factory=TableConventions)


def conventions_of(data: Dataset | None) -> TableConventions | None:
    return data.conventions if isinstance(data, TableData) else None


def date_orders_of(data: Dataset) -> dict[str, str]:
    """The orders that a table proved, or that a model's header has kept from its training table."""
    return dict(data.conventions.date_orders if isinstance(data, TableData) else data.date_orders)


def with_conventions(data: Dataset, conventions: TableConventions) -> Dataset:
    parts = {part.name: getattr(data, part.name) for part in fields(Dataset)}
    return TableData(**parts, conventions=conventions)


def numbered_labels(data: Dataset) -> dict[str, tuple[str, ...]]:
    """The labels of each nominal attribute, in the order in which libsvm format numbers them.

    A table declares no order, so its labels are sorted. Otherwise the order of its rows would decide.
    """
    labels = {attribute.name: attribute.labels for attribute in data.attributes if attribute.is_nominal}
    if conventions := conventions_of(data):
        return {name: conventions.training_labels.get(name, tuple(sorted(found))) for name, found in labels.items()}
    return labels
