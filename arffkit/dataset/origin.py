"""The DataFrame that a dataset was made from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Origin:
    """The frame's own rows. A scikit-learn pipeline is given these, because a Dataset does not keep dtypes."""

    frame: Any
    names: Sequence[str]  # each column's name as an attribute
    rows: NDArray[np.intp]

    def take(self, rows: Any) -> "Origin":
        return replace(self, rows=self.rows[rows])

    def columns(self, names: Sequence[str]) -> Any:
        places = {name: place for place, name in enumerate(self.names)}
        return self.frame.iloc[self.rows, [places[name] for name in names]]
