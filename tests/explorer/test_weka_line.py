"""The Weka command that the page shows, typed into Weka's own Simple CLI."""

import codecs
import io
from pathlib import Path

from arffkit.explorer.choice import SchemeChoice

SIMPLE_CLI = Path(__file__).with_name("SimpleCli.java")
NESTED = 'FilteredClassifier -F "MultiFilter -F \\"Discretize -B 3\\"" -W AdaBoostM1 -- -I 3 -W J48 -- -M 9'
#: What comes after these is the same in the Explorer and on Weka's command line.
HEADINGS = {
    "classify": "Correctly Classified",
    "cluster": "Clustered Instances",
    "select": "=== Attribute ",
    "associate": "Best rules found",
}


def fetch_files(forms, tab):
    """Follow the caption of the last run: save the files that its line names."""
    run = forms.state.runs[tab][-1]
    for route, names in (("data", run.report.files), ("weka", run.report.weka.prepared)):
        for role, name in names.items():
            Path(name).write_bytes(forms.get(f"{tab}/{run.number}/{route}/{role}").data)
    return run.report


def last_part(text, heading):
    assert heading in text, text
    return text.rpartition(heading)[2].split()


def test_the_simple_cli_repeats_each_run(forms, weka, cli, monkeypatch):
    cli("split")
    train, test = (Path(f"wine_{role}.arff").read_bytes() for role in ("train", "test"))
    checks = []

    def run(spec, tab="classify", **form):
        forms.start(spec, tab, **form)
        checks.append((fetch_files(forms, tab), HEADINGS[tab]))
        return checks[-1][0].weka.prepared

    forms.open("wine train (1).arff", train)
    assert not run("J48 -M 3", kind="test set", test=(io.BytesIO(test), "Bo's 50% test.arff"))
    assert not run(NESTED, folds="4", seed="7")
    assert [*run("OneR", kind="training set", use_costs="on", costs="[0 1 2; 3 0 1; 5 1 0]")] == ["costs"]
    assert not run("SimpleKMeans -N 3", "cluster", kind="classes")
    assert [*run("SimpleKMeans", "cluster", kind="test set", ignore=["0", "13"])] == ["train", "test"]
    ranker = {"search.choice": SchemeChoice("search", "Ranker -N 3").packed}
    assert not run("InfoGainAttributeEval", "select", folds="3", seed="2", **ranker)
    assert not run("CfsSubsetEval", "select", kind="training set")
    forms.open("marked.arff", codecs.BOM_UTF8 + train)
    assert run("RandomForest -I 5", kind="percentage split", percent="50")
    forms.open("${HOME}.arff", train)
    assert run("NaiveBayes")
    forms.post("weather.nominal")
    assert not run("Apriori -N 5 -T 1", "associate")

    monkeypatch.setenv("WEKA_HOME", "weka_home")  # The Simple CLI keeps a history there.
    answers = weka.run(SIMPLE_CLI, *(report.weka.line for report, _ in checks)).split("\f")
    for (report, heading), answer in zip(checks, answers, strict=False):
        ours = last_part(report.text, heading)
        assert last_part(answer, heading)[: len(ours)] == ours, report.weka.line
    assert len(answers) == len(checks) + 1


def test_a_scheme_from_a_package_says_what_to_install(forms):
    forms.post("wine")
    command = forms.start("FilteredClassifier -F SMOTE -W svm", folds="2").value.weka
    assert command.line.startswith("java weka.Run weka.classifiers.meta.FilteredClassifier -t wine.arff -x 2 -s 1 ")
    assert "install LibSVM and SMOTE with Tools" in forms.get("classify?show=repeat").text
