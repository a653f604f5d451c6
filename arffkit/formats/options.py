"""What a user can say about a file when the file itself leaves it open."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    """None and empty mean "work it out from the file". Columns are given by name or by number from 1."""

    encoding: str | None = None
    delimiter: str | None = None
    header: bool | None = None
    missing: tuple[str, ...] = ()
    nominal: tuple[str, ...] = ()
    string: tuple[str, ...] = ()
    date: tuple[str, ...] = ()
