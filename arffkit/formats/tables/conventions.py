"""How a training table is written. Its test file follows the same conventions wherever it is ambiguous."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields

from arffkit.dataset.dataset import Dataset


@dataclass(frozen=True)
class TableConventions:
    #: None for a spreadsheet.
    delimiter: str | None = None
    mark: str | None = None
    #: For each column of dates that proved its order, `dd` or `MM`, whichever comes first.
    date_orders: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False, repr=False)
class TableData(Dataset):
    """A dataset whose header was found from a table's cells, and not declared."""

    conventions: TableConventions = field(default_factory=TableConventions)


def conventions_of(data: Dataset | None) -> TableConventions | None:
    return data.conventions if isinstance(data, TableData) else None


def with_conventions(data: Dataset, conventions: TableConventions | None) -> Dataset:
    parts = {part.name: getattr(data, part.name) for part in fields(Dataset)}
    return Dataset(**parts) if conventions is None else TableData(**parts, conventions=conventions)
