"""A pasted scheme or an uploaded model can name no file to read or write, and runs no code."""

import io
import pickle
import re
import sys
from pathlib import Path

import pytest
from sklearn.utils import all_estimators

import arffkit
from arffkit.explorer.attempts import attempt
from arffkit.explorer.choice import SchemeChoice
from arffkit.schemes.grammar import join_words
from arffkit.schemes.registry import SCHEMES, scheme_classes
from tests.explorer.downloads import last_run
from tests.saving.altering import members_of, write_members

PRIVATE = "private-words.txt"
REFUSAL = "an option cannot name a file here"
TEXTS = b"@relation r\n@attribute t string\n@attribute c {a,b}\n@data\n" + b"'red wine',a\n'white wine',b\n" * 3
#: Weka's own flags for the files of a run, which belong to no scheme.
GENERAL_FLAGS = ("-t", "-T", "-l", "-d", "-i", "-o", "-g", "-m", "-xml")

_opened = []


def _record(event, arguments):
    if event == "open" and PRIVATE in str(arguments[0]):
        _opened.append(arguments[0])


@pytest.fixture(scope="module")
def listening():
    sys.addaudithook(_record)


@pytest.fixture
def private(listening, tmp_path, monkeypatch):
    """The path of a file that this process must not open. It is a sound list of stop words, and a sound cost file."""
    monkeypatch.chdir(tmp_path)
    Path("texts.arff").write_bytes(TEXTS)
    Path(PRIVATE).write_text("2 2\n0 1\n1 0\n")
    _opened.clear()
    yield str(tmp_path / PRIVATE)
    assert _opened == []


def deep_inside(filter_spec):
    chain = join_words(["MultiFilter", "-F", join_words(["MultiFilter", "-F", filter_spec])])
    return join_words(["FilteredClassifier", "-F", "AllFilter", "-W", "FilteredClassifier", "--", "-F", chain])


def specs_naming(path, kind):
    """Every scheme of the kind, with the path after each flag that it or Weka knows."""
    for scheme in scheme_classes(kind):
        known = [*dict(scheme.inert_flags), *dict(scheme.unsupported_flags), *GENERAL_FLAGS]
        for flag in {*known, *(option.flag for option in scheme.declared_options())}:
            yield join_words([scheme.weka_class, flag, path])


@pytest.mark.parametrize("kind", SCHEMES)
def test_no_flag_of_any_scheme_opens_a_file(private, kind):
    """Most are refused as they are read. The others are run, where a scheme of their kind can be run."""
    runs = {
        "classifier": lambda spec: arffkit.train(spec, arffkit.load_wine()),
        "filter": lambda spec: arffkit.train(deep_inside(spec), "texts.arff"),
        "tokenizer": lambda spec: arffkit.fit_filter(
            join_words(["StringToWordVector", "-tokenizer", spec]), "texts.arff"
        ),
    }
    for spec in specs_naming(private, kind):
        if not attempt(getattr, SchemeChoice(kind, spec), "problem").value:
            messages = attempt(runs[kind], spec).messages
            assert not [text for _, text in messages if "A fault" in text]
    assert sorted(path.name for path in Path().iterdir()) == [PRIVATE, "texts.arff"]


def test_every_tab_refuses_a_file_of_stop_words_or_costs(forms, private):
    words = join_words(["StringToWordVector", "-stopwords-handler", private])
    forms.open("texts.arff", TEXTS)
    runs = [
        forms.start(deep_inside(words), folds="2"),
        forms.start(tab="experiment", folds="2", runs="1", classifiers=deep_inside(words)),
        forms.start("FilteredClassifier -F StringToWordVector", folds="2", use_costs="on", costs=private),
    ]
    assert all(REFUSAL in " ".join(text for _, text in run.messages) for run in runs)
    assert "stop_words" not in SchemeChoice("filter", "StringToWordVector").fields


@pytest.mark.parametrize(
    "spec",
    [
        "sklearn.datasets.fetch_openml",
        "sklearn.pipeline.Pipeline memory=cache",
        "sklearn.utils.os",
        "os.system",
        "cart criterion=sklearn.utils.os.system",
        "AdaBoostM1 -W sklearn.datasets.load_files",
    ],
)
def test_a_name_can_import_only_a_learner(spec):
    assert re.search("has no classifier or regressor|There is no classifier", SchemeChoice("classifier", spec).problem)


def test_a_scikit_learn_parameter_is_only_a_value():
    code = "__import__('os').getcwd()"
    assert SchemeChoice("classifier", f"cart criterion={code}").scheme.estimator.criterion == code
    learners = dict(all_estimators(["classifier", "regressor"])).values()
    names = {name for learner in learners for name in learner._get_param_names()}
    assert [name for name in names if re.search("memory|file|path|folder|_dir", name)] == ["fit_path"]  # Lars: a switch


def test_a_scheme_that_is_nested_too_deeply_gets_a_message(forms):
    forms.post("wine")
    for depth, message in ((29, "Options of OneR"), (250, "inside each other"), (3000, "inside each other")):
        spec = f"AdaBoostM1{' -W AdaBoostM1 --' * (depth - 1)} -W OneR"
        assert message in forms.post("classify", choice=SchemeChoice("classifier", spec).packed)


def load(forms, content):
    forms.post("classify/load", model=(io.BytesIO(content), "given.model"))
    return last_run(forms)


class Touch:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_an_uploaded_pickle_is_not_run(forms, tmp_path):
    forms.post("wine")
    (error,) = load(forms, pickle.dumps(Touch(tmp_path / "touched"))).job.attempt.messages
    assert "it is a Python pickle" in error.text and "the Save model button" in error.text
    assert not list(tmp_path.iterdir())


def test_an_uploaded_model_holds_its_words_and_no_foreign_scheme(forms, tmp_path):
    (tmp_path / "texts.arff").write_bytes(TEXTS)
    (tmp_path / "stop.txt").write_text("wine\n")
    words = join_words(["StringToWordVector", "-stopwords-handler", str(tmp_path / "stop.txt")])
    arffkit.train(deep_inside(words), tmp_path / "texts.arff").save(tmp_path / "m")
    forms.open("texts.arff", TEXTS)
    key = load(forms, (tmp_path / "m").read_bytes()).key
    forms.post("classify/label", run=key, unlabelled=(io.BytesIO(TEXTS), "new.arff"))
    assert last_run(forms).report.headline == "6 rows labelled"

    members = members_of(tmp_path / "m")
    members["model.json"] = members["model.json"].replace(b"weka.classifiers.trees.J48 -- -C 0.25 -M 2", b"cart")
    altered = load(forms, write_members(tmp_path / "m", members).read_bytes())
    assert "holds sklearn" in altered.job.attempt.messages[0].text
