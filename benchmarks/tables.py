"""Reading large CSV files, in one process after imports, beside pandas and Weka."""

import warnings
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd

import arffkit
from benchmarks.files import MAKERS, arff_file, wekas_time
from benchmarks.timing import WORK, Row, isolated, time_call
from tests.weka import WEKA

CASES = {
    "dense": "500,000 x 21 numbers",
    "nominal": "200,000 x 41 labels",
    "text": "50,000 texts of 100 words",
    "customers": "300,000 customers, with IDs, names, dates and notes",
    "dates": "500,000 time stamps",
}


def _customers(rows: int = 300_000) -> pd.DataFrame:
    random, words = np.random.default_rng(0), np.array([f"word{number}" for number in range(3000)])

    def phrases(length: int) -> list[str]:
        return [", ".join(row) for row in random.choice(words, (rows, length)).tolist()]

    return pd.DataFrame(
        {
            "id": [f"C{number:07}" for number in range(rows)],
            "name": phrases(2),
            "city": random.choice(words[:200], rows),
            "income": np.where(random.random(rows) < 0.05, np.nan, random.normal(5e4, 1e4, rows).round(2)),
            "when": np.datetime64("2020-01-01") + random.integers(2000, size=rows),
            "note": phrases(8),
            "class": random.choice(["yes", "no"], rows),
        }
    )


def _make(name: str, path: Path) -> None:
    (_customers() if name == "customers" else MAKERS[name]().to_frame()).to_csv(path, index=False)


def _as_weka_saves(name: str) -> Path:
    """The same table in Weka's own kind of CSV, since Weka cannot read a doubled quote."""
    path = WORK / f"{name}_from_weka.csv"
    if not path.exists():
        wekas_time(arff_file(name), path)
    return path


def _our_reading(path: Path) -> Callable[[], int]:
    warnings.simplefilter("ignore")
    return lambda: len(arffkit.read_data(path))


def _pandas_reading(path: Path, typed: bool) -> Callable[[], int]:
    """If `typed`, pandas also codes text as categories and parses dates, as arffkit always does."""
    top = pd.read_csv(path, nrows=100)
    dates = ["when"] if "when" in top else []
    labels = dict.fromkeys(top.drop(columns=dates).select_dtypes(exclude="number"), "category")
    return lambda: len(pd.read_csv(path, **({"dtype": labels, "parse_dates": dates} if typed else {})))


def rows() -> Iterator[Row]:
    for name, work in CASES.items():
        path = WORK / f"{name}.csv"
        if not path.exists():
            isolated(_make, name, path)
        ours = time_call(_our_reading, path)
        peers = [
            ("pandas, with categories and dates", time_call(_pandas_reading, path, True), 2),
            ("pandas, with plain text", time_call(_pandas_reading, path, False), 2),
        ]
        if WEKA.installed:
            peers.append(("Weka", wekas_time(_as_weka_saves(name) if name == "text" else path), 5))
        for peer, theirs, target in peers:
            agreement = "same rows" if theirs.answer == ours.answer else "**rows differ**"
            yield Row(f"Read {work} ({path.stat().st_size / 1e6:.0f} MB)", ours, peer, theirs, target, None, agreement)
