"""Generated data for the learners' benchmarks."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

import arffkit
from benchmarks.timing import WORK, isolated


@dataclass(frozen=True)
class Shape:
    """scikit-learn's make_classification with 2% label noise, or another `kind` of data."""

    rows: int
    inputs: int = 20
    classes: int = 4  # 0 for a numeric class
    missing: float = 0.0
    test_rows: int = 20_000
    kind: str = "numbers"

    @property
    def name(self) -> str:
        return "_".join(map(str, vars(self).values()))


#: Large enough to stay sparse for every learner, and with missing values, so that it needs every kernel.
SPARSE_WITH_GAPS = Shape(1_000, 50_000, 2, missing=0.001, test_rows=10, kind="text")


def _numbers(shape: Shape, rows: int, informative: int = 12, noise: float = 0.02) -> tuple[np.ndarray, np.ndarray]:
    from sklearn.datasets import make_classification

    return make_classification(
        rows, shape.inputs, n_informative=informative, n_classes=shape.classes, flip_y=noise, random_state=0
    )


def _generate(shape: Shape) -> tuple[np.ndarray, np.ndarray]:
    random, rows = np.random.default_rng(0), shape.rows + shape.test_rows
    if shape.kind == "deep":  # stripes along one input, which a tree can only peel off one by one
        x = np.concatenate([np.arange(shape.rows), random.integers(0, shape.rows, shape.test_rows)])
        return x[:, None].astype(float), x // 40 % 2
    if shape.kind == "planes":  # noisy classes with flat borders. The test rows are the first training rows
        random = np.random.default_rng(1)
        x = random.normal(size=(shape.rows, shape.inputs))
        scores = x @ random.normal(size=(shape.inputs, shape.classes))
        y = (scores + 2 * random.normal(size=scores.shape)).argmax(axis=1)
        return np.resize(x, (rows, shape.inputs)), np.resize(y, rows)
    if shape.kind == "products":  # the classes depend on products of inputs. The test rows are the first training rows
        random = np.random.default_rng(1)
        x = random.standard_normal((shape.rows, shape.inputs)).round(4)
        own, left, right = np.split(x[:, : 3 * shape.classes], 3, axis=1)
        y = (own + left * right + 0.5 * random.standard_normal(own.shape)).argmax(axis=1)
        return np.resize(x, (rows, shape.inputs)), np.resize(y, rows)
    if shape.kind in ("friedman", "scaled"):  # Friedman's first function. The test rows are the first training rows
        x = random.random((shape.rows, shape.inputs))
        y = 10 * np.sin(np.pi * x[:, 0] * x[:, 1]) + 20 * (x[:, 2] - 0.5) ** 2 + 10 * x[:, 3] + 5 * x[:, 4]
        y += random.standard_normal(shape.rows)
        y = (y - y.min()) / np.ptp(y) if shape.kind == "scaled" else y
        return np.resize(x.round(4), (rows, shape.inputs)), np.resize(y.round(4), rows)
    if shape.kind == "noisy":  # more label noise than usual. The test rows are the first training rows
        x, y = _numbers(shape, shape.rows, informative=10, noise=0.05)
        return np.resize(x.round(4), (rows, shape.inputs)), np.resize(y, rows)
    if shape.kind in ("text", "words"):
        from scipy.sparse import csr_array

        y = random.integers(0, shape.classes, rows)
        words = (random.zipf(1.2, (rows, 80)) + (random.random((rows, 80)) < 0.1) * 97 * y[:, None]) % shape.inputs
        places = (np.repeat(np.arange(rows, dtype=np.int32), 80), words.ravel().astype(np.int32))
        x = csr_array((np.ones(words.size), places), (rows, shape.inputs))
        x.data[random.random(x.nnz) < shape.missing] = np.nan
        return x.sign() if shape.kind == "words" else x, y
    if shape.kind in ("shifted", "binned"):  # each class is normal noise around a point on the diagonal
        y = random.integers(0, shape.classes, rows)
        x = (random.standard_normal((rows, shape.inputs)) + 0.3 * y[:, None]).round(3)
        return np.digitize(x, (0, 0.6, 1.2)) * 1.0 if shape.kind == "binned" else x, y
    x, y = _numbers(shape, rows)
    x = x.round(6)
    if shape.kind == "labels":  # three inputs become nominal, with 3,000 labels each
        x[:, :3] = random.permutation(3000)[x[:, :3].argsort(axis=0).argsort(axis=0) * 3000 // rows]
    if shape.kind == "flags":  # a tenth are 1, and the rest 0
        x = (x > np.quantile(x, 0.9, axis=0)) * 1.0
    if shape.kind == "mixed":  # every other input becomes nominal, with four labels
        x[:, ::2] = x[:, ::2].argsort(axis=0).argsort(axis=0) * 4 // rows
    x[random.random(x.shape) < shape.missing] = np.nan
    return x, y


def _store(shape: Shape) -> None:
    import pickle

    (WORK / f"{shape.name}.pickle").write_bytes(pickle.dumps(_generate(shape)))


def arrays(shape: Shape) -> tuple:
    """Training inputs, classes and weights, and test inputs and classes."""
    import pickle

    x, y = pickle.loads((WORK / f"{shape.name}.pickle").read_bytes())
    weights = np.random.default_rng(1).uniform(0.2, 3, shape.rows).round(3) if shape.kind == "weighted" else None
    return x[: shape.rows], y[: shape.rows], weights, x[shape.rows :], y[shape.rows :]


def datasets(shape: Shape) -> tuple[arffkit.Dataset, arffkit.Dataset]:
    x, y, weights, test_x, test_y = arrays(shape)
    attributes = [arffkit.Attribute(f"x{column}") for column in range(x.shape[1])]
    if shape.kind == "labels":
        attributes[:3] = [replace(a, kind="nominal", labels=tuple(map(str, range(3000)))) for a in attributes[:3]]
    if step := {"binned": 1, "mixed": 2}.get(shape.kind):
        attributes[::step] = [replace(a, kind="nominal", labels=tuple("abcd")) for a in attributes[::step]]
    if shape.kind == "words":  # whether each word occurs, as a nominal attribute
        attributes = [replace(a, kind="nominal", labels=("no", "yes")) for a in attributes]
    labels = tuple(map(str, range(shape.classes)))
    attributes.append(arffkit.Attribute("class", "nominal" if labels else "numeric", labels))

    def dataset(x, y, weights):
        if isinstance(x, np.ndarray):
            values = np.column_stack([x, y])
        else:
            from scipy import sparse

            values = sparse.hstack([x, sparse.csr_array(y[:, None] + 0.0)], format="csr")
        weights = np.ones(len(y)) if weights is None else weights
        return arffkit.Dataset(shape.name, tuple(attributes), values, weights).with_class()

    return dataset(x, y, weights), dataset(test_x, test_y, None)


def _write_files(shape: Shape, paths: tuple[Path, Path]) -> None:
    for data, path in zip(datasets(shape), paths, strict=True):
        arffkit.write_arff(data, path)


def generated(shape: Shape) -> Shape:
    """The shape, once its data is stored."""
    if not (WORK / f"{shape.name}.pickle").exists():
        isolated(_store, shape)
    return shape


def files(shape: Shape) -> tuple[Path, Path]:
    paths = WORK / f"{shape.name}_train.arff", WORK / f"{shape.name}_test.arff"
    if not paths[1].exists():
        isolated(_write_files, generated(shape), paths)
    return paths
