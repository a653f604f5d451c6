"""The rules that are compared with Weka's. `python -m tests.associations.cases` records Weka's reports."""

import json
import tempfile
from pathlib import Path

import numpy as np

import arffkit
from arffkit import Attribute, Dataset
from tests.weka import WEKA

RECORDED = Path(__file__).with_name("fixtures") / "weka_reports.json"
CASES = [
    *((f"Apriori {flags}", "weather") for flags in ("", "-A -I -c 1 -C 0.6 -M 0.2", "-T 1", "-M 0.7")),
    *((f"Apriori {flags}", "survey") for flags in ("-I -C 0.7 -N 3", "-T 2 -C 0.05", "-T 3 -U 0.3", "-S 0.01 -C 0.6")),
    *((f"Apriori {flags}", "survey") for flags in ("-Z -C 0.5 -D 0.07 -M 0.03", "-A -R -c 3 -C 0.6 -U 0.2")),
    *((f"FPGrowth {flags}", "baskets") for flags in ("", "-P 1 -T 1 -C 1.2 -I 3", "-S -M 0.4", "-M 0.9")),
    *((f"FPGrowth {flags}", "baskets") for flags in ("-T 2 -C 0.05 -U 0.3", "-T 3 -C 2 -M 8 -D 3 -U 20")),
]


def sample(name, seed=1, rows=60):
    """The weather, or labels that go together. Some are missing, one is unused, and one attribute is empty."""
    if name == "weather":
        return arffkit.load_sample("weather.nominal")
    random = np.random.default_rng(seed)
    sizes = np.array([2, 1, 2, 2, 2, 1, 2] if name == "baskets" else [3, 2, 2, 4, 1, 6, 3])
    values = np.floor(np.clip(random.random((rows, 1)) + random.normal(0.1, 0.2, (rows, 7)), 0, 0.99) * sizes)
    values[random.random(values.shape) < 0.08] = np.nan
    values[:, 1] = np.nan
    sizes[-1] += name == "survey"
    names = ("tea", "empty", "Milk", "é", "white bread", "jam", "eggs")
    attributes = (Attribute(each, "nominal", tuple("nyabcd"[:size])) for each, size in zip(names, sizes, strict=True))
    return Dataset(name, tuple(attributes), values, np.ones(rows))


def our_report(spec, data):
    model = arffkit.associate(spec, data).model
    return f"{model.options.scheme}\n{model.text()}"


def weka_run(jobs, weka=WEKA):
    """The seconds and the report for each spec and file, from one run of Java."""
    words = [word for spec, path in jobs for word in (path, f"weka.associations.{spec}")]
    printed = weka.run(Path(__file__).with_name("Associate.java"), *words)
    return [(float(seconds), report) for seconds, report in (job.split("\n", 1) for job in printed.split("\f")[:-1])]


def weka_reports(jobs, weka=WEKA):
    """For each spec and data set."""
    with tempfile.TemporaryDirectory() as folder:
        files = [(spec, Path(folder, f"{number}.arff")) for number, (spec, _) in enumerate(jobs)]
        for (_, data), (_, path) in zip(jobs, files, strict=True):
            arffkit.write_arff(data, path)
        return [report for _, report in weka_run(files, weka)]


if __name__ == "__main__":
    reports = weka_reports([(spec, sample(name)) for spec, name in CASES])
    lines = {" | ".join(case): report.split("\n") for case, report in zip(CASES, reports, strict=True)}
    RECORDED.write_text(json.dumps(lines, indent=0) + "\n")
