"""Reports on filtered data and text. `python -m tests.learners.meta.text_reports` records Weka's."""

import json
from pathlib import Path

import arffkit
from tests.learners.reports import essentials, sample, weka_report
from tests.texts import tasting_notes

RECORDED = Path(__file__).with_name("fixtures") / "text_reports.json"
_WORDS = 'FilteredClassifier -F "StringToWordVector {}" -W {}'
CASES = [
    ("NaiveBayesMultinomial -num-decimal-places 4", "wine", "test"),
    ("FilteredClassifier", "wine", "folds"),
    ("FilteredClassifier -F ReplaceMissingValues -S 4 -W RandomTree -- -depth 2", "weighted", "folds"),
    (_WORDS.format("-W 6 -C -T -I -N 1 -L", "NaiveBayesMultinomial"), "notes", "folds"),
    (
        _WORDS.format(r"-W 5 -M 3 -P w -tokenizer \"NGramTokenizer -max 2\"", "RandomTree -- -depth 3"),
        "notes",
        "folds",
    ),
]


def data_named(name):
    """Weka's command line takes the last attribute as the class, and its ROC areas count rows that have none."""
    if name != "notes":
        return sample(name)
    return tasting_notes(weighted=True).labelled().select([0, 2, 3, 1]), None


if __name__ == "__main__":
    reports = {}
    for spec, name, mode in CASES:
        scheme = arffkit.make_learner(spec).scheme
        reports[f"{spec} | {name} | {mode}"] = essentials(weka_report(scheme, *data_named(name), mode), scheme)
    RECORDED.write_text(json.dumps(reports, indent=0) + "\n")
