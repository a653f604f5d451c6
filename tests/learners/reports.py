"""Comparing our reports with Weka's. `python -m tests.learners.reports` records those that are missing."""

import json
import re
import tempfile
from pathlib import Path

import arffkit
from arffkit.schemes.grammar import split_words
from tests.samples import orchard
from tests.weka import OLD_WEKA, WEKA

RECORDED = Path(__file__).with_name("fixtures") / "weka_reports.json"
#: Blocks of the reports for 10 folds of Wine, for schemes of Weka's packages, which neither installed Weka has.
PACKAGE_REPORTS = json.loads(RECORDED.with_name("package_reports.json").read_text())
TREES = ("J48", "RandomForest -I 8", "RandomTree -depth 3", "AdaBoostM1", "DecisionStump", "ZeroR")
CASES = [
    *((spec, "wine", mode) for spec in ("svm", "j48", "rf", "adaboost") for mode in ("test", "folds")),
    *(("J48", "wine", mode) for mode in ("split", "training")),
    *((spec, "orchard", "folds") for spec in (*TREES, "J48 -B -A", "svm", "svm -K 1 -D 2")),
    *((spec, "weighted", "folds") for spec in (*TREES, "AdaBoostM1 -I 3 -W J48 -- -M 8")),
    ("FilteredClassifier -F ReplaceMissingValues -W ZeroR", "numeric", "folds"),
    *(("ZeroR", name, mode) for name in ("numeric", "weighted numeric") for mode in ("folds", "split")),
]
#: Forests of 100 trees on rows with gaps, which are checked only compiled. CASES has smaller ones on the same rows.
LONG_CASES = [("RandomForest", name, "folds") for name in ("orchard", "weighted")]
MODES = {
    "folds": ({"folds": 5, "seed": 3}, ["-v", "-x", 5, "-s", 3]),
    "split": ({"percentage_split": 70}, ["-v", "-split-percentage", 70]),
    "training": ({"use_training_set": True}, ["-no-cv"]),
    "test": ({}, ["-v"]),
}


def sample(name):
    """Training and test data. Other names than "wine" are the orchard, which may be "weighted", "numeric" or both."""
    if name == "wine":
        return arffkit.split()
    return orchard(weighted="weighted" in name, numeric="numeric" in name), None


def weka_report(scheme, train, test, mode, weka=WEKA):
    name, *flags = split_words(scheme)
    with tempfile.TemporaryDirectory() as folder:
        words = []
        for flag, data in (("-t", train), ("-T", test if mode == "test" else None)):
            if data:
                arffkit.write_arff(data, Path(folder, f"{flag}{len(words)}.arff"))
                words += [flag, Path(folder, f"{flag}{len(words)}.arff")]
        return (OLD_WEKA if "LibSVM" in name else weka).run(name, *words, *MODES[mode][1], *flags)


def our_result(spec, train, test, mode):
    return arffkit.evaluate(spec, train, test if mode == "test" else None, **MODES[mode][0])


def essentials(report, scheme):
    """The lines that Weka's command line and Explorer share. For LibSVM, in the older Weka, only the figures."""
    if "LibSVM" in scheme:
        lines = re.findall(
            r"^(?:\w+ Classified|Correlation|Kappa|Mean abs|Root|Relative|[\d ]+\| +[a-z]+ = ).*", report, re.M
        )
        return [" ".join(line.split()) for line in lines]
    body = report[report.index("=== Classifier model") :]
    return [line.rstrip() for line in body.splitlines() if line.strip() and not line.startswith(("===", "Time taken"))]


def record(cases, path):
    """Write Weka's report for each case, which is a spec, the name of a sample and a mode."""
    reports = {}
    for spec, name, mode in cases:
        scheme = arffkit.make_learner(spec).scheme
        reports[f"{spec} | {name} | {mode}"] = essentials(weka_report(scheme, *sample(name), mode), scheme)
    path.write_text(json.dumps(reports, indent=0) + "\n")


if __name__ == "__main__":
    reports = json.loads(RECORDED.read_text())
    for spec, name, mode in (case for case in CASES + LONG_CASES if " | ".join(case) not in reports):
        scheme = arffkit.make_learner(spec).scheme
        reports[f"{spec} | {name} | {mode}"] = essentials(weka_report(scheme, *sample(name), mode), scheme)
    RECORDED.write_text(json.dumps(reports, indent=0) + "\n")
