"""What KEEL's .dat files add to ARFF: the lines @inputs and @outputs, and <null> for a missing value."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from arffkit.controls import control
from arffkit.dataset.attribute import Attribute
from arffkit.dataset.dataset import Dataset
from arffkit.errors import did_you_mean, listed, note, warn
from arffkit.formats.arff.problems import ParseError, shown

KEYWORDS = ("@inputs", "@input", "@outputs", "@output")
MISSING = "<null>"


@dataclass
class Roles:
    """The columns that the file lists as inputs and as outputs. It is false for a file that lists neither."""

    inputs: list[int] = field(default_factory=list)
    outputs: list[int] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.inputs or self.outputs)

    def declare(self, keyword: str, names: list[str], attributes: Sequence[Attribute]) -> None:
        columns = {attribute.name: column for column, attribute in enumerate(attributes)}
        for name in names:
            if name not in columns:
                raise ParseError(
                    f"{keyword} names {shown(name)}, which is not declared above it.{did_you_mean(name, columns)} "
                    "List the names as the @attribute lines spell them."
                )
            (self.inputs if keyword.startswith("@in") else self.outputs).append(columns[name])

    def applied_to(self, data: Dataset) -> Dataset:
        """The data with the output as its class. Where one list is absent, it holds what the other leaves."""
        inputs, columns = set(self.inputs), range(len(data.attributes))
        outputs = self.outputs or [column for column in columns if column not in inputs]
        if not outputs:
            return data
        names = data.names
        if len(outputs) > 1:
            others = control("--ignore", [names[column] for column in outputs[:-1]])
            warn(
                f"{data.title} has several outputs, and only the last, {names[outputs[-1]]!r}, is the class. "
                f"Keep the others from being inputs with {others}."
            )
        data, used = data.with_class(names[outputs[-1]]), inputs.union(outputs)
        if not inputs or len(used) == len(columns):
            return data
        unused = listed(repr(names[column]) for column in columns if column not in used)
        note(f"{data.title}: leaving out {unused}, which neither @inputs nor @outputs lists.")
        return data.select(sorted(used))
