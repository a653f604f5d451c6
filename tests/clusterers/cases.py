"""The clusterings that are compared with Weka's.

`python -m tests.clusterers.cases` records Weka's reports, and adds any saved model that is missing. It never replaces
one, since users have such files.
"""

import json
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

import arffkit
from arffkit.clusterers.base import make_clusterer
from arffkit.reports.clusters import report_text
from tests.samples import as_sparse, orchard
from tests.weka import WEKA

FOLDER = Path(__file__).with_name("fixtures")
RECORDED = FOLDER / "weka_reports.json"
LINKS = ("SINGLE", "COMPLETE", "AVERAGE", "MEAN", "CENTROID", "WARD")
CASES = [
    *((spec, "wine") for spec in ("SimpleKMeans -N 3", "EM -N 3", "HierarchicalClusterer -N 3 -L WARD")),
    *((f"SimpleKMeans -N 4 {flags}", "gaps") for flags in ("-V -M", "-init 1 -O -fast", "-init 3 -M", "-A manhattan")),
    *((spec, name) for spec in ("SimpleKMeans -N 12 -V", "EM -N 3 -K 2") for name in ("weighted", "sparse")),
    ("EM -X 2 -K 2 -I 10", "gaps"),
    *((f"HierarchicalClusterer -N 3 -P -L {link}", "gaps") for link in LINKS),
    ("HierarchicalClusterer -P -B -L WARD -A 'manhattan -D'", "sparse"),
    ("HierarchicalClusterer -N 1 -P -L AVERAGE", "labels"),
]
#: Each saved model's clusterer and filters.
SAVED = {
    "SimpleKMeans": ("SimpleKMeans -N 3 -V", None),
    "EM": ("EM -N 2 -K 1", None),
    "HierarchicalClusterer": ("HierarchicalClusterer", None),
    "filtered": ("SimpleKMeans", "Standardize"),
}


def sample(name, seed=1):
    """Wine, or the orchard without its date. The class comes first, and some rows lack it."""
    if name == "wine":
        return arffkit.split()[1]
    data = orchard(40, seed, 0.1, weighted=name == "weighted", unlabelled=0.1)
    data = data.select([5, 1, 3] if name == "labels" else [5, 0, 1, 2, 3])
    data = replace(data, values=data.values + 0.0)  # sparse data has no negative zero
    return replace(as_sparse(data), sparse_rows=np.ones(len(data), bool)) if name == "sparse" else data


def our_report(spec, data):
    result = arffkit.cluster(spec, data, class_attribute=data.class_attribute.name)
    return f"{result.scheme}\n{result.model}{report_text(result)}"


def weka_reports(jobs, weka=WEKA):
    """For each spec and data set, from one run of Java."""
    with tempfile.TemporaryDirectory() as folder:
        words = []
        for number, (spec, data) in enumerate(jobs):
            arffkit.write_arff(data, path := Path(folder, f"{number}.arff"))
            words += [path, data.class_index, make_clusterer(spec).scheme]
        return weka.run(Path(__file__).with_name("Clusters.java"), *words).split("\f")[:-1]


def trained(name):
    spec, filters = SAVED[name]
    return arffkit.cluster(spec, sample("gaps"), ignore="verdict", filters=filters).model


if __name__ == "__main__":
    reports = weka_reports([(spec, sample(name)) for spec, name in CASES])
    lines = {" | ".join(case): report.split("\n") for case, report in zip(CASES, reports, strict=True)}
    RECORDED.write_text(json.dumps(lines, indent=0) + "\n")
    for name in SAVED:
        if not (FOLDER / f"{name}.model").exists():
            trained(name).save(FOLDER / f"{name}.model")
