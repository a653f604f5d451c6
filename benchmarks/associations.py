"""Mining the supermarket baskets that come with Weka, beside Weka. Neither side's time includes reading the file."""

from collections.abc import Callable, Iterator
from pathlib import Path

import arffkit
from benchmarks.timing import Row, Timing, time_call
from tests.associations.cases import our_report, weka_run

SUPERMARKET = Path("/usr/share/doc/weka/examples/supermarket.arff")
#: Each scheme, and its target beside Weka.
CASES = (("Apriori", 50), ("Apriori -C 0.95", 50), ("FPGrowth -C 0.95 -M 0.05 -N 100", 5))


def _mining(spec: str) -> Callable[[], str]:
    data = arffkit.read_arff(SUPERMARKET)
    return lambda: our_report(spec, data)


def rows() -> Iterator[Row]:
    for spec, target in CASES:
        ours, [(seconds, report)] = time_call(_mining, spec), weka_run([(spec, SUPERMARKET)])
        agreement = "same text" if ours.answer == report else "**text differs**"
        yield Row(f"{spec}, supermarket: mine", ours, "Weka", Timing(seconds), target, None, agreement)
