"""Reports of the rule learners and of reduced-error pruning.

`python -m tests.learners.rules.rules_reports JAR` records those that are missing. JAR is the weka.jar of Weka 3.9.6,
the last release in which J48 and PART can prune by reduced error. Prism is recorded from Weka 3.6.14.
"""

import json
import re
import sys
from dataclasses import replace
from pathlib import Path

import arffkit
from tests.learners.reports import essentials, sample, weka_report
from tests.samples import orchard
from tests.weka import OLD_WEKA, WEKA, Weka

RECORDED = Path(__file__).with_name("fixtures") / "rules_reports.json"
CASES = [
    *((spec, "wine", "test") for spec in ("JRip", "PART", "J48 -R", "REPTree")),
    *((spec, "orchard", "folds") for spec in ("JRip", "PART -B", "PART -R", "J48 -R -N 4 -A")),
    *((spec, "weighted", "folds") for spec in ("JRip -O 1", "PART -M 5", "PART -R -Q 5 -N 2", "J48 -R -B")),
    ("REPTree -I 2 -R", "orchard", "folds"),
    *((spec, "weighted", "folds") for spec in ("REPTree -N 4 -S 7", "REPTree -P -L 3 -M 5")),
    ("REPTree", "numeric", "folds"),
    ("REPTree -P -V 0.05", "weighted numeric", "folds"),
    ("Prism", "labels", "folds"),
]


def plain_zeros(data):
    """Where a column holds both 0 and -0, a rule's threshold of zero may print with another sign than in Weka."""
    return replace(data, values=data.values + 0.0)


def labels_only(rows=40, seed=1):
    data = orchard(rows, seed, missing=0)
    data.values[:, 0] = data.values[:, 0] // 40 - 2
    size = arffkit.Attribute("size", "nominal", ("small", "medium", "large", "huge"))
    return replace(data, attributes=(size, *data.attributes[1:])).select([0, 1, 3, 5])


def data_named(name):
    train, test = (labels_only(), None) if name == "labels" else sample(name)
    return plain_zeros(train), test


def compared_lines(report, scheme):
    """The older Weka lays out its report otherwise, so for Prism these are the rules and the main figures."""
    if "Prism" not in scheme:
        return essentials(report, scheme)
    lines = re.findall(r"^(?:If |   and |\w+ Classified|UnClass|Kappa|Mean abs|[\d ]+\| +[a-z]+ = ).*", report, re.M)
    return [" ".join(line.split()) for line in lines]


if __name__ == "__main__":
    reports = json.loads(RECORDED.read_text()) if RECORDED.exists() else {}
    for spec, name, mode in (case for case in CASES if " | ".join(case) not in reports):
        scheme, weka = arffkit.make_learner(spec).scheme, OLD_WEKA if spec == "Prism" else WEKA
        if spec.startswith(("J48 -R", "PART -R")):
            weka = Weka("3.9.6", (Path(sys.argv[1]), *WEKA.jars[1:]))
        reports[f"{spec} | {name} | {mode}"] = compared_lines(
            weka_report(scheme, *data_named(name), mode, weka), scheme
        )
    RECORDED.write_text(json.dumps(reports, indent=0) + "\n")
