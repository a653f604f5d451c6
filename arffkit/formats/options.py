"""What a user can say about a file when the file itself leaves it open."""

from dataclasses import dataclass

from arffkit.controls import control, flag_words
from arffkit.errors import OptionError
from arffkit.fields import READING_FIELDS

_MARKS = {"point": ".", "comma": ",", ".": ".", ",": ","}


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. Each field is the commands' reading option of that name, such as `--delimiter`.

    What is left as None or empty is worked out from the file. Columns are given by name or by number from 1.
    """

    encoding: str | None = None
    delimiter: str | None = None
    header: bool | None = None
    missing: tuple[str, ...] = ()
    nominal: tuple[str, ...] = ()
    string: tuple[str, ...] = ()
    date: tuple[str, ...] = ()
    #: A table's decimal mark: "point" or "comma".
    decimal: str | None = None
    #: A workbook's sheet, by name or by number from 1.
    sheet: str | int | None = None
    #: "replace" puts U+FFFD in place of bytes that cannot be decoded. By default they are refused.
    encoding_errors: str | None = None
    numeric: tuple[str, ...] = ()
    #: Whether a table's class stays numeric, whichever column it is, even if it holds only a few whole numbers.
    numeric_class: bool = False

    def __post_init__(self) -> None:
        if self.decimal is not None and self.decimal not in _MARKS:
            point, comma = control("--decimal", "point"), control("--decimal", "comma")
            raise OptionError(f"{self.decimal!r} is not a decimal mark. Use {point} or {comma}.")
        if self.encoding_errors not in (None, "strict", "replace"):
            raise OptionError(
                f"{self.encoding_errors!r} is not a rule for bytes that cannot be decoded. "
                f"Use {control('--encoding-errors', 'replace')}, or strict to refuse them."
            )

    def command_words(self) -> list[str]:
        """The words that give these options on the command line."""
        fields = [field.name for field in READING_FIELDS if field.takes != "switch"]
        given = {name: value for name in fields if (value := getattr(self, name)) is not None}
        words = [word for name, value in given.items() for word in flag_words(f"--{name.replace('_', '-')}", value)]
        return words if self.header is None else [*words, "--header" if self.header else "--no-header"]

    @property
    def replaces_bad_bytes(self) -> bool:
        return self.encoding_errors == "replace"

    @property
    def mark(self) -> str | None:
        return _MARKS.get(self.decimal or "")
