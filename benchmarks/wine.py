"""Whole commands on Wine, where start-up is nearly all the time, and the first run's compiling."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.contenders import beside_weka, weka_command
from benchmarks.inputs import SPARSE_WITH_GAPS, files
from benchmarks.timing import ARFFKIT, WORK, Row, Timing, time_command

TRAIN, TEST = "wine_train.arff", "wine_test.arff"


def _importing(module: str) -> Timing:
    return time_command([sys.executable, "-c", f"import {module}"])


def _first_run(spec: str, train: Path) -> Timing:
    """The median of three, each with an empty cache."""
    words, times = [ARFFKIT, "eval", "--classifier", spec, "--train", train, "--use-training-set"], []
    for _ in range(3):
        with tempfile.TemporaryDirectory() as cache:
            start, environment = time.perf_counter(), {**os.environ, "NUMBA_CACHE_DIR": cache}
            subprocess.run(words, env=environment, check=True, capture_output=True)
            times.append(time.perf_counter() - start)
    return Timing(statistics.median(times))


def rows() -> Iterator[Row]:
    yield Row("`arffkit --help`", time_command([ARFFKIT, "--help"]), slack=0.1)
    yield Row("`import arffkit`, with Python's start", _importing("arffkit"), slack=0.05)
    split = time_command([ARFFKIT, "split", "--force"])
    weka = time_command(weka_command("J48", "-t", TRAIN, "-T", TEST))
    yield Row("split", split, "Weka's J48", weka, target=1)
    yield Row("info", time_command([ARFFKIT, "info", TRAIN]), "Weka's J48", weka, target=1)
    for spec, module, slack in (
        *((tree, "numba", 0.25) for tree in ("j48", "rf", "adaboost")),
        ("svm", "sklearn.svm", 0.1),
    ):
        yield (row := beside_weka(spec, spec, TRAIN, TEST, None))
        yield replace(row, peer=f"`import {module}`", theirs=_importing(module), slack=slack, agreement="")
    (WORK / "wine_gaps.arff").write_text((WORK / TRAIN).read_text().replace(",2.3,", ",?,"))
    for spec in ("j48", "rf", "adaboost"):
        yield Row(f"{spec}: first run, with missing values", _first_run(spec, WORK / "wine_gaps.arff"), slack=10)
    for spec in ("j48", "rf -I 1", "adaboost"):
        yield Row(f"{spec}: first run, large and sparse", _first_run(spec, files(SPARSE_WITH_GAPS)[0]), slack=10)
