"""What a table showed of how it is written, which its test file may leave open."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields

from arffkit.dataset.dataset import Dataset


@dataclass(frozen=True)
class Habits:
    #: None for a spreadsheet.
    delimiter: str | None = None
    mark: str | None = None
    #: For each column of dates that proved its order, `dd` or `MM`, whichever comes first.
    date_orders: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False, repr=False)
class TableData(Dataset):
    """A dataset whose header was found from a table's cells, and not declared."""

    habits: Habits = field(default_factory=Habits)


def habits_of(data: Dataset | None) -> Habits | None:
    return data.habits if isinstance(data, TableData) else None


def with_habits(data: Dataset, habits: Habits | None) -> Dataset:
    parts = {part.name: getattr(data, part.name) for part in fields(Dataset)}
    return Dataset(**parts) if habits is None else TableData(**parts, habits=habits)
