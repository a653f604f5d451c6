"""The table of EM's distributions."""

from collections.abc import Iterable, Iterator

import numpy as np

from arffkit.arithmetic.numbers import decimal_text
from arffkit.clusterers.em.mixture import Mixture
from arffkit.clusterers.layout import name_width, number_width
from arffkit.dataset.dataset import Dataset


def mixture_table(header: Dataset, mixture: Mixture) -> str:
    names, clusters = name_width(header, 2), len(mixture.priors)
    lengths = (len(decimal_text(count, 4)) for count in mixture.counts.flat)
    width = 1 + max(0, *lengths, *map(number_width, np.maximum(np.abs(mixture.means), mixture.deviations).flat))

    def line(name: str, room: int, cells: Iterable[str]) -> str:
        return name.ljust(room) + "".join(cell.rjust(width) for cell in cells) + "\n"

    def body() -> Iterator[str]:
        counts, means, deviations = iter(mixture.counts.T), iter(mixture.means.T), iter(mixture.deviations.T)
        for attribute in header.attributes:
            yield f"{attribute.name}\n"
            if attribute.is_nominal:
                rows = [(label, next(counts)) for label in (*attribute.labels, "[total]")]
            else:
                rows = [("mean", next(means)), ("std. dev.", next(deviations))]
            yield from (line(f"  {name}", names + 1, (decimal_text(x, 4) for x in row)) for name, row in rows)
            yield "" if attribute.is_nominal else "\n"

    return (
        f"{'Cluster':>{names + width}}\n"
        + line("Attribute", names, map(str, range(clusters)))
        + line("", names, (f"({decimal_text(prior, 2)})" for prior in mixture.priors))
        + "=" * (names + width * clusters + 1)
        + f"\n{''.join(body())}"
    )
