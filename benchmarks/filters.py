"""Filters beside Weka's, and ten times the rows."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

import arffkit
from arffkit.arithmetic.sums import running_sum
from arffkit.filters.base import make_filter
from arffkit.runtime.compiler import compiling
from benchmarks.timing import ARFFKIT, WORK, Row, Timing, isolated, median_run, time_call, time_command
from tests.weka import OLD_WEKA, WEKA, Weka

SMALL, LARGE = 52_000, 520_000
#: One filter for each way of working. SMOTE is left out, since its search grows with the square of the rows.
GROWING = ("supervised.Discretize", "Discretize -F", "Standardize", "supervised.Resample -B 1", "RemoveDuplicates")


def _dataset(rows: int, imbalanced: bool = False) -> arffkit.Dataset:
    """20 standard normal inputs plus half the class number. There are 4 random classes, or every fifth row is 1."""
    random = np.random.default_rng(1)
    classes = (np.arange(rows) % 5 == 0) * 1 if imbalanced else random.integers(4, size=rows)
    values = np.column_stack([(random.normal(size=(rows, 20)) + classes[:, None] / 2).round(4), classes])
    target = arffkit.Attribute("class", "nominal", tuple(map(str, range(classes.max() + 1))))
    attributes = (*(arffkit.Attribute(f"x{column}") for column in range(20)), target)
    return arffkit.Dataset("normal", attributes, values, np.ones(rows)).with_class()


def _write(path: Path, rows: int, imbalanced: bool) -> None:
    arffkit.write_arff(_dataset(rows, imbalanced), path)


def _file(rows: int, imbalanced: bool = False) -> Path:
    path = WORK / f"normal_{rows}{'_imbalanced' * imbalanced}.arff"
    if not path.exists():
        isolated(_write, path, rows, imbalanced)
    return path


def _filtering(spec: str, rows: int, imbalanced: bool) -> Callable[[], arffkit.Dataset]:
    data, scheme = _dataset(rows, imbalanced), make_filter(spec)
    return lambda: scheme.fit(data).output


def _beside_weka(work: str, spec: str, weka: Weka, rows: int, imbalanced: bool, target: float) -> Row:
    ours, driver = time_call(_filtering, spec, rows, imbalanced), Path(__file__).with_name("Filtering.java")
    seconds, *theirs = map(float, weka.run(driver, _file(rows, imbalanced), *make_filter(spec).scheme.split()).split())
    output = ours.answer
    summary = [len(output), sum(len(each.labels) for each in output.attributes), running_sum(output.values.T)]
    agreement = "same rows, labels and sum" if summary == theirs else "**outputs differ**"
    return Row(work, ours, f"Weka {weka.version}", Timing(seconds), target, agreement=agreement)


def _same_to_six_decimals(*paths: Path) -> bool:
    """Weka rounds what it writes, and arffkit does not."""
    ours, theirs = map(arffkit.read_arff, paths)
    return ours.relation == theirs.relation and np.allclose(ours.values, theirs.values, rtol=0, atol=5.1e-7)


def _whole_command() -> Row:
    source, outputs = _file(LARGE), (WORK / "normalized.arff", WORK / "normalized_by_weka.arff")
    ours = time_command([ARFFKIT, "filter", "--filter", "Normalize", source, outputs[0], "--force"])
    weka_words = WEKA.command(make_filter("Normalize").weka_class, "-i", source, "-o", outputs[1], "-c", "last")
    theirs = time_command(weka_words, once=True)
    agreement = "same to 6 decimals" if isolated(_same_to_six_decimals, *outputs) else "**outputs differ**"
    return Row(f"Normalize {source.stat().st_size / 1e6:.0f} MB: command", ours, "Weka", theirs, 5, agreement=agreement)


def _both_sizes(spec: str) -> list[Timing]:
    """Both sizes run compiled, so that their times differ only by the rows."""
    with compiling("always"):
        return [Timing(median_run(_filtering(spec, rows, False)).seconds) for rows in (SMALL, LARGE)]


def rows() -> Iterator[Row]:
    yield _beside_weka("MDL Discretize, 200,000 rows", "supervised.Discretize", WEKA, 200_000, False, 10)
    yield _beside_weka("SMOTE, 20,000 rows", "SMOTE", OLD_WEKA, 20_000, True, 30)
    yield _whole_command()
    for spec in GROWING:
        small, large = isolated(_both_sizes, spec)
        growth = f"{large.seconds / small.seconds:.1f} times as long"
        yield Row(f"{spec}, {LARGE:,} rows", large, f"arffkit, {SMALL:,} rows", small, agreement=growth)
