"""Real outputs of the Explorer, as they are and as people keep them."""

import io
import re
import textwrap

import pytest

import arffkit
from arffkit.replays.comparing import compare_runs
from arffkit.replays.parts import MODEL
from arffkit.replays.reading import runs_in
from arffkit.runtime.compiler import compiling
from tests.replays.outputs import FIXTURES, altered, data_of, replay, saved

J48 = saved("iris_j48")
ALTERATIONS = {
    "iris_cfs": ("attributes: 3,4", "attributes: 3,40"),
    "iris_filtered_bayes": ("12.0", "13.0"),
    "iris_filtered_regression": ("-0.2103", "0.2103"),
    "iris_j48": ("0.880", "0.881"),
    "iris_j48_3.6": ("0.952", "0.95"),
    "iris_kmeans_ignored": ("4.314671277465952", "4.314671277465953"),
    "iris_smo_split_3.6": (" -       0.7091", " +       0.7091"),
    "weather.nominal_apriori": ("conv:(1.29)", "conv:(1.3)"),
    "wine_forest_split_class_first": ("0.0803", "0.0804"),
}


@compiling("never")  # Compiling the forest would take longer than growing it.
@pytest.mark.parametrize("name", [path.stem for path in sorted(FIXTURES.iterdir())])
def test_an_output_matches_and_an_altered_copy_does_not(name):
    assert replay(saved(name), data_of(name)).matches
    old, new = ALTERATIONS[name]
    result = replay(altered(saved(name), old, new), data_of(name))
    assert not result.matches
    assert [each.line for each in result.differences] == [saved(name).partition(old)[0].count("\n") + 1]


@pytest.mark.parametrize("name", ["iris_j48_3.6", "iris_cfs", "iris_filtered_regression"])
def test_every_figure_counts(name):
    text = saved(name)
    ours = runs_in(str(replay(text).runs[0].result))[0]
    start = text.index("===", text.index("mode:"))
    figures = [found for found in re.finditer(r"^(?!Time|J48).*\d", text, re.MULTILINE) if found.start() > start]
    assert len(figures) > 3
    for found in figures:
        at = found.end() - 1
        copy = f"{text[:at]}{(int(text[at]) + 1) % 10}{text[at + 1 :]}"
        assert [each.line for each in compare_runs(runs_in(copy)[0], ours, MODEL).differences] == [
            text.count("\n", 0, at) + 1
        ]


def with_decimal_commas(text):
    head, mark, body = text.partition("mode:")
    return head + mark + re.sub(r"(?<=\d)\.(?=\d)", ",", body)


FORMS = {
    "CRLF and a byte order mark": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "fenced": lambda text: f"# Task 1\n\n```text\n{text.strip()}\n```\nI got 96 % here.\n",
    "indented": lambda text: textwrap.indent(text, "    "),
    "quoted": lambda text: "".join(f"> {line}\n" for line in text.splitlines()) + "So 2 are wrong.",
    "spaces collapsed": lambda text: re.sub(r"[ \t]+", "\xa0", text),
    "decimal commas": with_decimal_commas,
    "attributes omitted": lambda text: re.sub(r"(\n {14}\w+){5}", "\n    [list of attributes omitted]", text),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("name", "figures"), [("iris_j48", 69), ("iris_kmeans_ignored", 53), ("iris_cfs", 6)])
def test_the_form_does_not_matter(name, figures, form):
    (run,) = replay(FORMS[form](saved(name))).runs
    assert run.matches
    assert (run.compared, run.findings.not_compared) == (figures, [])


def test_what_cannot_be_compared_is_named():
    predictions = "=== Predictions on test data ===\n\n inst# actual\n 1 3:Iris-virginica\n\n=== Stratified"
    text = altered(J48, "=== Stratified", predictions) + "Only 6 are wrong.\n"
    (run,) = replay(altered(text, "Total Number", "Coverage of cases (0.95 level)  98 %\nTotal Number")).runs
    assert run.matches
    assert [line.text[:8] for line in run.findings.not_compared] == ["=== Pred", "Coverage", "Only 6 a"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("0.6: Iris-setosa", "0.6: Iris-virginica"),
        ("|   petalwidth > 1.7: Iris-virginica (46.0/1.0)\n", ""),
        ("Instances:    150", "Instances:    151"),
        ("Total Number", "UnClassified Instances 1  0.6667 %\nTotal Number"),
        ("0.985", "?"),
    ],
)
def test_other_changes_differ(old, new):
    assert len(replay(altered(J48, old, new)).differences) == 1


def test_a_further_rule_is_not_taken_for_a_remark():
    name = "weather.nominal_apriori"
    assert len(replay(altered(saved(name), "-N 10", "-N 9"), data_of(name)).differences) == 1


def test_rules_of_an_older_weka_have_only_their_confidence():
    name = "weather.nominal_apriori"
    old = re.sub(r"<(conf:\(1\))>.*", r"\1", saved(name))
    assert replay(old, data_of(name)).matches
    assert not replay(altered(old, "conf:(1)", "conf:(0.9)"), data_of(name)).matches


def test_each_of_several_runs_has_its_verdict():
    text = J48 + saved("iris_cfs").replace("0.887", "0.9") + saved("weather.nominal_apriori")
    result = replay(text)
    assert [(run.matches, bool(run.error)) for run in result.runs] == [(True, False), (False, False), (False, True)]
    assert not result
    assert str(result).endswith("3 runs: 1 matching, 1 differing, 1 not replayed.")
    assert replay(text, run=1).matches
    with pytest.raises(arffkit.OptionError, match="run"):
        replay(text, run=4)


@pytest.mark.parametrize("name", ["iris_j48_3.6", "iris_cfs"])
@pytest.mark.parametrize("end", ["Scheme|Evaluator", "mode:", "=== (Classifier|Attribute)", "=== Summary|Search M"])
def test_a_run_with_no_results_never_matches(name, end):
    with pytest.raises(arffkit.ArffkitError, match="line 1"):
        replay(re.split(end, saved(name))[0], class_attribute="class")


def test_other_text_is_refused():
    with pytest.raises(arffkit.DataError, match="not an output of the Explorer"):
        replay("@relation iris")


def test_another_encoding_has_to_be_named():
    content, iris = J48.encode("utf-16"), arffkit.load_sample("iris")
    with pytest.raises(arffkit.DataError, match=r"line 1: this is not utf-8 text.*output_encoding="):
        arffkit.replay(io.BytesIO(content), iris)
    assert arffkit.replay(io.BytesIO(content), iris, output_encoding="utf-16").matches


def test_only_the_filters_that_the_file_lacks_are_applied():
    text, iris = saved("iris_filtered_bayes"), arffkit.load_sample("iris")
    for specs, left in ((["Remove -R 1-2"], 1), (["Remove -R 1-2", "Discretize -B 4"], 0)):
        (run,) = replay(text, arffkit.fit_filter(specs, iris).output).runs
        assert run.matches
        assert " ".join(run.commands).count("--filter") == left
    with pytest.raises(arffkit.DataError, match="has been through Normalize, but"):
        replay(text, arffkit.fit_filter("Normalize", iris).output)
    with pytest.raises(arffkit.DataError, match=r"AddNoise.*cannot apply"):
        replay(altered(text, "attribute.Remove", "attribute.AddNoise"))


_SELECTION = "iris-weka.filters.supervised.attribute.AttributeSelection-Eweka.attributeSelection.WrapperSubsetEval"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("weka.classifiers.trees.J48 -C 0.25 -M 2", "sklearn.tree.DecisionTreeClassifier", "own schemes"),
        ("trees.J48 -C 0.25 -M 2", "meta.Bagging -W cart", "own schemes"),
        ("iris\n", f"{_SELECTION} -B sklearn.svm.SVC-Sweka.attributeSelection.BestFirst\n", "cannot apply"),
        ("trees.J48 -C 0.25 -M 2", "meta.CostSensitiveClassifier -C FILE", "cannot name a file"),
        ("validation\n", "validation\nEvaluation cost matrix:\nFILE\n", "cost matrix"),
    ],
)
def test_an_output_runs_no_other_code_and_reads_no_file(tmp_path, monkeypatch, old, new, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "FILE").write_text("3 3\n0 1 1\n1 0 1\n1 1 0\n")
    with pytest.raises(arffkit.ArffkitError, match=message):
        replay(altered(J48, old, new))


def test_an_output_cannot_name_stop_words(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "stop.txt").write_text("sunny\n")
    data = arffkit.fit_filter("NominalToString -C 1", arffkit.load_sample("weather.nominal")).output
    spec = "StringToWordVector -stopwords-handler stop.txt"
    inside = arffkit.evaluate("ZeroR", data, filters=spec)
    before = arffkit.evaluate("ZeroR", arffkit.fit_filter(spec, data).output, use_training_set=True)
    for result in (inside, before):
        with pytest.raises(arffkit.ArffkitError, match=r"cannot name a file|cannot apply"):
            replay(str(result), data)


def test_control_codes_are_shown_as_text():
    assert "\x1b" not in str(replay(altered(J48, "J48 pruned", "\x1b[2J")))
