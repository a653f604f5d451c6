"""UCI's Wine data, which the package carries."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

from arffkit.dataset.attribute import Attribute
from arffkit.dataset.dataset import Dataset
from arffkit.errors import note

_INPUTS = (
    "alcohol",
    "malic_acid",
    "ash",
    "alcalinity_of_ash",
    "magnesium",
    "total_phenols",
    "flavanoids",
    "nonflavanoid_phenols",
    "proanthocyanins",
    "color_intensity",
    "hue",
    "od280_od315",
    "proline",
)
_CREDIT = """Wine: a chemical analysis of wines from three cultivars grown in one region of Italy.
Owners: M. Forina et al., PARVUS. Donor: Stefan Aeberhard.
From the UCI Machine Learning Repository, under CC BY 4.0."""


def load_wine() -> Dataset:
    """The 178 wines, with 13 numeric inputs and the class {1,2,3} last."""
    return wine_from_uci_rows(_uci_rows())


def _uci_rows() -> np.ndarray:
    return np.loadtxt(Path(__file__).with_name("wine.data"), delimiter=",")


def is_uci_wine(rows: np.ndarray) -> bool:
    """Whether these are the rows of UCI's headerless wine.data, whose first column is the class."""
    wine = _uci_rows()
    return rows.shape == wine.shape and bool(np.allclose(rows, wine, rtol=1e-6))


def wine_from_uci_rows(rows: np.ndarray, source: str = "") -> Dataset:
    attributes = (*map(Attribute, _INPUTS), Attribute("class", "nominal", ("1", "2", "3")))
    values = np.column_stack([rows[:, 1:], rows[:, 0] - 1])
    data = Dataset("wine", attributes, values, np.ones(len(rows)), description=_CREDIT, source=source)
    return replace(data, class_index=len(_INPUTS))


def uci_names(like: Dataset, first_column: Iterable[str]) -> list[str] | None:
    """If the training data is Wine and a headerless file's rows start with a class, its names in UCI's order."""
    is_wine = list(like.file_columns or like.names) == [*_INPUTS, "class"] and set(first_column) <= {
        "1",
        "2",
        "3",
        "?",
        "",
    }
    return ["class", *_INPUTS] if is_wine else None


def recognised(data: Dataset, class_attribute: str | int | None) -> tuple[Dataset, str | int | None]:
    """UCI's wine.data with its names, or any other headerless data as it is; and what to call the chosen class."""
    if any(attribute.kind != "numeric" for attribute in data.attributes) or not is_uci_wine(data.values):
        return data, class_attribute
    note(f"{data.title} is UCI's Wine data: naming its attributes, and moving the class from first to last.")
    was_first = str(class_attribute).lower() in ("1", "first")
    return wine_from_uci_rows(data.values, data.source), "class" if was_first else class_attribute
