"""One column of a header."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

Kind = Literal["numeric", "nominal", "string", "date", "relational"]

DEFAULT_DATE_FORMAT = "yyyy-MM-dd'T'HH:mm:ss"


@dataclass(frozen=True)
class Attribute:
    """One column of a Dataset: its name, and its `kind`, which is numeric, nominal, string, date or relational.

    `labels` belong to a nominal attribute, `date_format` (in Java's notation) to a date,
    and `inner`, the header of each bag, to a relational attribute.
    """

    name: str
    kind: Kind = "numeric"
    labels: tuple[str, ...] = ()
    date_format: str = DEFAULT_DATE_FORMAT
    inner: tuple[Attribute, ...] = ()
    weight: float = 1.0

    @property
    def is_nominal(self) -> bool:
        return self.kind == "nominal"

    @property
    def is_number(self) -> bool:
        """Numeric or date: to a learner, a date is its count of milliseconds."""
        return self.kind in ("numeric", "date")

    @property
    def class_kind(self) -> Kind:
        """The kind of class that it makes, in which a date counts as numeric."""
        return "numeric" if self.is_number else self.kind
