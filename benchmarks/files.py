"""Reading and writing ARFF, in one process after imports, beside liac-arff, SciPy and Weka."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from arffkit.dataset.attribute import Attribute
from arffkit.dataset.dataset import Dataset
from arffkit.formats.arff.reader import read_arff
from arffkit.formats.arff.writer import write_arff
from arffkit.formats.liac import liac_module
from benchmarks.timing import WORK, Row, Timing, isolated, time_call
from tests.weka import WEKA

_CLASS = Attribute("class", "nominal", ("no", "yes"))


def _table(inputs: list[Attribute], values: Any, **more: Any) -> Dataset:
    classes = np.arange(len(values)) % 2
    return Dataset("made", (*inputs, _CLASS), np.column_stack([values, classes]), np.ones(len(values)), **more)


def _dense(rows: int = 500_000, width: int = 20, decimals: int | None = 4) -> Dataset:
    values = np.random.default_rng(1).normal(size=(rows, width))
    inputs = [Attribute(f"x{column}") for column in range(width)]
    return _table(inputs, values if decimals is None else values.round(decimals))


def _sparse(rows: int = 50_000, width: int = 20_000, filled: int = 80) -> Dataset:
    from scipy.sparse import csr_array

    random, step = np.random.default_rng(1), width // filled
    columns = np.arange(filled) * step + random.integers(step - 1, size=(rows, filled))
    parts = random.uniform(0.1, 9, columns.size).round(4), columns.ravel(), np.arange(rows + 1) * filled
    inputs = [Attribute(f"word{column}") for column in range(width - 1)]
    return Dataset("made", (*inputs, _CLASS), csr_array(parts, shape=(rows, width)), np.ones(rows))


def _nominal(rows: int = 200_000, width: int = 40, labels: int = 6, spelling: str = "level{}") -> Dataset:
    names = tuple(map(spelling.format, range(labels)))
    values = np.random.default_rng(1).integers(labels, size=(rows, width)).astype(float)
    values[::17, ::3] = np.nan
    return _table([Attribute(f"x{column}", "nominal", names) for column in range(width)], values)


def _text(rows: int = 50_000) -> Dataset:
    words = np.array([*(f"word{number}" for number in range(500)), *["it's", "end.\n", '"said",', "5%", "café"] * 4])
    texts = [" ".join(row) for row in words[np.random.default_rng(1).integers(len(words), size=(rows, 100))].tolist()]
    return _table([Attribute("text", "string")], np.arange(rows, dtype=float), objects={0: texts})


def _dates(rows: int = 500_000) -> Dataset:
    when = Attribute("when", "date", date_format="yyyy-MM-dd HH:mm:ss")
    return _table([when, Attribute("x")], np.column_stack([1e12 + 61_000 * np.arange(rows), np.arange(rows) / 8]))


MAKERS: dict[str, Callable[[], Dataset]] = {
    "dense": _dense,
    "sparse": _sparse,
    "17 digits": lambda: _dense(150_000, decimals=None),
    "nominal": _nominal,
    "quoted": lambda: _nominal(100_000, spelling="level {}, or so"),
    "text": _text,
    "dates": _dates,
    "rows": lambda: _dense(50_000),
    "rows x10": _dense,
    "attributes": lambda: _dense(100, 10_000),
    "attributes x10": lambda: _dense(100, 100_000),
    "labels": lambda: _nominal(500_000, 1, 10_000),
    "labels x10": lambda: _nominal(500_000, 1, 100_000),
}


def _make(name: str, path: Path) -> None:
    write_arff(MAKERS[name](), path)


def arff_file(name: str) -> Path:
    path = WORK / f"{name.replace(' ', '_')}.arff"
    if not path.exists():
        isolated(_make, name, path)
    return path


def _our_reading(path: Path) -> Callable[[], Any]:
    def run() -> tuple[int, bool]:
        data = read_arff(path)
        return len(data), data.is_sparse

    return run


def _liac_data(path: Path) -> Any:
    liac = liac_module()
    with path.open(encoding="utf-8") as file:
        return liac.load(file, return_type=liac.LOD if path.stem == "sparse" else liac.DENSE)


def _liac_reading(path: Path) -> Callable[[], Any]:
    return lambda: len(_liac_data(path)["data"])


def _scipy_reading(path: Path) -> Callable[[], Any]:
    from scipy.io.arff import loadarff

    return lambda: len(loadarff(path)[0])


def _our_writing(path: Path) -> Callable[[], Any]:
    data = read_arff(path)
    return lambda: write_arff(data, WORK / "written.arff")


def _liac_writing(path: Path) -> Callable[[], Any]:
    data = _liac_data(path)

    def run() -> None:
        with (WORK / "written.arff").open("w", encoding="utf-8") as file:
            liac_module().dump(data, file)

    return run


def wekas_time(*paths: Path) -> Timing:
    seconds, count = WEKA.run(Path(__file__).with_name("ReadWrite.java"), *paths).split()
    return Timing(float(seconds), answer=int(count))


def _reading(name: str, work: str, liac: float | None = 2, weka: float = 2, scipy: bool = False) -> Iterator[Row]:
    path = arff_file(name)
    work = f"Read {work} ({path.stat().st_size / 1e6:.0f} MB)"
    ours = time_call(_our_reading, path)
    peers = [("liac-arff", time_call(_liac_reading, path), liac)] if liac else []
    peers += [("SciPy", time_call(_scipy_reading, path), 2)] if scipy else []
    peers += [("Weka", wekas_time(path), weka)] if WEKA.installed else []
    for peer, theirs, target in peers:
        agreement = "same rows" if theirs.answer == ours.answer[0] else "**rows differ**"
        yield Row(work, ours, peer, theirs, target, agreement=agreement + ", stays sparse" * ours.answer[1])
    if name == "dense" and ours.peak_mb:
        times = ours.peak_mb / (500_000 * 21 * 8 / 2**20)
        yield Row(work, ours, agreement=f"peak memory {times:.1f}x the matrix; under 4x{': **missed**' * (times >= 4)}")


def _writing() -> Iterator[Row]:
    path, work = arff_file("dense"), "Write 500,000 x 21 dense"
    ours = time_call(_our_writing, path)
    same = (WORK / "written.arff").read_bytes() == path.read_bytes()
    yield Row(
        work, ours, "liac-arff", time_call(_liac_writing, path), 3, agreement="same bytes" if same else "**differs**"
    )
    if WEKA.installed:
        yield Row(work, ours, "Weka", wekas_time(path, WORK / "written.arff"), 2)


def rows() -> Iterator[Row]:
    yield from _reading("dense", "500,000 x 21 dense", liac=10, weka=5, scipy=True)
    yield from _reading("sparse", "50,000 x 20,000 sparse")
    yield from _writing()
    yield from _reading("17 digits", "150,000 x 21, with 17 digits", scipy=True)
    yield from _reading("nominal", "200,000 x 41 nominal", scipy=True)
    yield from _reading("quoted", "100,000 x 41 quoted labels")
    yield from _reading("text", "50,000 texts of 100 words")
    yield from _reading("dates", "500,000 time stamps", liac=None)
    for what in ("rows", "attributes", "labels"):
        small, large = (time_call(_our_reading, arff_file(name)) for name in (what, f"{what} x10"))
        yield Row(f"Read ten times the {what}", large, agreement=f"{large.seconds / small.seconds:.1f}x the time")
