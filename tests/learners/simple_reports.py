"""Reports of NaiveBayes, IBk, OneR, BayesNet, Id3 and KStar.

`python -m tests.learners.simple_reports` records those that are missing. Id3 is recorded from Weka 3.6.14.
"""

import json
import re
from dataclasses import replace
from pathlib import Path

import arffkit
from tests.learners.answers import with_short_scores
from tests.learners.reports import essentials, sample, weka_report
from tests.learners.rules.rules_reports import labels_only
from tests.weka import OLD_WEKA, WEKA

RECORDED = Path(__file__).with_name("fixtures") / "simple_reports.json"
CASES = [
    *((spec, "wine", "test") for spec in ("NaiveBayes", "NaiveBayes -D", "IBk", "OneR", "BayesNet", "KStar")),
    *((spec, "orchard", "folds") for spec in ("IBk -K 7 -X -I", "OneR -B 3", "KStar -B 40 -M m", "BayesNet -Q TAN")),
    *((spec, "weighted", "folds") for spec in ("NaiveBayesUpdateable -K", "IBk -K 3 -A manhattan", "BayesNet -Q K2")),
    ("IBk -K 8 -X -E -I", "weighted numeric", "folds"),
    ("KStar", "numeric", "folds"),
    ("AdaBoostM1 -I 4 -W OneR", "orchard", "folds"),
    ("Id3", "labels", "folds"),
]


def dates_as_numbers(data, unit=86_400_000):
    """Weka's own schemes refuse or ignore dates. In milliseconds they would make its KStar underflow."""
    units = [unit if item.kind == "date" else 1 for item in data.attributes]
    attributes = (arffkit.Attribute(item.name) if item.kind == "date" else item for item in data.attributes)
    return replace(data, attributes=tuple(attributes), values=data.values / units)


def data_named(name):
    train, test = (labels_only(), None) if name == "labels" else sample(name)
    return dates_as_numbers(train), test


def compared_lines(report, scheme):
    """The older Weka lays out its report otherwise, so for Id3 these are the tree and the main figures."""
    if "Id3" in scheme:
        lines = re.findall(
            r"^(?:[| ]*\w+ = |\w+ Classified|UnClass|Kappa|Mean abs|[\d ]+\| +[a-z]+ = ).*", report, re.M
        )
        return [" ".join(line.split()) for line in lines]
    lines = essentials(with_short_scores(report), scheme)
    return lines[next(at for at, line in enumerate(lines) if "KStar options" in line) :] if "KStar" in scheme else lines


if __name__ == "__main__":
    reports = json.loads(RECORDED.read_text()) if RECORDED.exists() else {}
    for spec, name, mode in (case for case in CASES if " | ".join(case) not in reports):
        scheme = arffkit.make_learner(spec).scheme
        at_once = " -force-batch-training" if "Updateable" in spec or "IBk" in spec or "KStar" in spec else ""
        report = weka_report(scheme + at_once, *data_named(name), mode, OLD_WEKA if spec == "Id3" else WEKA)
        reports[f"{spec} | {name} | {mode}"] = compared_lines(report, scheme)
    RECORDED.write_text(json.dumps(reports, indent=0) + "\n")
