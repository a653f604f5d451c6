"""The fits of the clusterers, beside Weka's, and k-means beside scikit-learn's from the same start."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

import arffkit
from arffkit.clusterers.base import make_clusterer
from arffkit.clusterers.kmeans.starts import random_rows
from arffkit.schemes.grammar import split_words
from benchmarks.contenders import Fitted, same_predictions
from benchmarks.timing import WORK, Row, Timing, time_call
from tests.weka import WEKA

K_MEANS, ALL_ROWS = "SimpleKMeans -N 15", 50_000
#: Scheme, rows, and the target beside Weka.
CASES = ((K_MEANS, ALL_ROWS, 15), ("EM -N 12", 10_000, 8), ("HierarchicalClusterer", 1_000, 20))


def blobs(count: int) -> arffkit.Dataset:
    """The first rows of 50,000 x 20: ten standard normal centres, plus standard normal noise."""
    random = np.random.default_rng(0)
    centres = random.standard_normal((10, 20))
    values = (centres[random.integers(0, 10, ALL_ROWS)] + random.standard_normal((ALL_ROWS, 20))).round(4)[:count]
    attributes = tuple(arffkit.Attribute(f"x{column}") for column in range(20))
    return arffkit.Dataset("blobs", attributes, values, np.ones(count))


def _our_fit(spec: str, count: int) -> Callable[[], Fitted]:
    data, clusterer = blobs(count), make_clusterer(spec)

    def run() -> Fitted:
        model = clusterer.fit(data)
        return Fitted(lambda: model.predict(data), False)

    return run


def _scikit_fit() -> Callable[[], Fitted]:
    """It is given the rows already scaled, and runs until no row moves."""
    from sklearn.cluster import KMeans

    values, ours = blobs(ALL_ROWS).values, make_clusterer(K_MEANS)
    scaled = (values - values.min(axis=0)) / np.ptp(values, axis=0)
    start = scaled[random_rows(values, ours.value_of("n_clusters"), ours.value_of("random_state"))[0]]

    def run() -> Fitted:
        model = KMeans(len(start), init=start, n_init=1, max_iter=500, tol=0).fit(scaled)
        return Fitted(lambda: model.labels_, False)

    return run


def _wekas_fit(spec: str, count: int) -> Timing:
    path = WORK / f"blobs_{count}.arff"
    arffkit.write_arff(blobs(count), path)
    printed = WEKA.run(Path(__file__).with_name("FitClusters.java"), path, *split_words(make_clusterer(spec).scheme))
    seconds, *clusters = printed.split()
    return Timing(float(seconds), answer=np.array(clusters, int))


def rows() -> Iterator[Row]:
    for spec, count, target in CASES:
        work, ours, theirs = f"{spec}, {count:,} rows: fit", time_call(_our_fit, spec, count), _wekas_fit(spec, count)
        yield Row(work, ours, "Weka", theirs, target, None, same_predictions(ours, theirs))
        if spec == K_MEANS:
            theirs = time_call(_scikit_fit)
            yield Row(work, ours, "scikit-learn", theirs, 1 / 1.25, None, same_predictions(ours, theirs))
