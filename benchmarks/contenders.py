"""The same learner in arffkit, Weka and scikit-learn, each with every core and the same hyperparameters."""

import re
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

import arffkit
from arffkit.schemes.grammar import split_words
from benchmarks.inputs import Shape, arrays, datasets, files, generated
from benchmarks.timing import ARFFKIT, Row, Timing, isolated, time_call, time_command
from tests.weka import OLD_WEKA, WEKA, Weka

SPECS = {
    "J48": "J48",
    "RandomForest": "RandomForest -num-slots 0",
    "AdaBoostM1": "AdaBoostM1 -I 100",
    "RBF SVM": "LibSVM",
    "Linear SVM": "LibLINEAR",
}


def scikit_twin(learner: str, inputs: int) -> Any:
    from sklearn import ensemble, naive_bayes, neighbors, svm, tree

    return {
        "J48": tree.DecisionTreeClassifier(criterion="entropy", min_samples_leaf=2, random_state=0),
        "RandomForest": ensemble.RandomForestClassifier(
            criterion="entropy", max_features=inputs.bit_length(), n_jobs=-1, random_state=0
        ),
        "AdaBoostM1": ensemble.AdaBoostClassifier(
            tree.DecisionTreeClassifier(criterion="entropy", max_depth=1), n_estimators=100, random_state=0
        ),
        "RBF SVM": svm.SVC(gamma=1 / inputs),
        "Linear SVM": svm.LinearSVC(dual=True, tol=0.001, random_state=0),
        "NaiveBayes": naive_bayes.GaussianNB(),
        "IBk -K 5": neighbors.KNeighborsClassifier(5, algorithm="brute", n_jobs=-1),
    }[learner]


class Fitted:
    """A fit's answer, which turns into its predictions only when it leaves the timed process."""

    def __init__(self, predict: Callable[[], np.ndarray], now: bool) -> None:
        self.predict = (lambda predicted=predict(): predicted) if now else predict  # noqa: B008

    def __reduce__(self) -> tuple:
        return np.array, (self.predict(),)


def our_fit(learner: str, shape: Shape, predicts: bool) -> Callable[[], Fitted]:
    (train, test), ours = datasets(shape), arffkit.make_learner(SPECS.get(learner, learner))

    def run() -> Fitted:
        model = ours.fit(train)
        return Fitted(
            lambda: model.predict_proba(test).argmax(axis=1) if model.labels else model.predict(test), predicts
        )

    return run


def scikit_fit(learner: str, shape: Shape, predicts: bool) -> Callable[[], Fitted]:
    import warnings

    warnings.filterwarnings("ignore", "Liblinear failed to converge")
    x, y, weights, test_x, _ = arrays(shape)

    def run() -> Fitted:
        model = scikit_twin(learner, x.shape[1]).fit(x, y, *([] if weights is None else [weights]))
        return Fitted(lambda: model.predict(test_x), predicts)

    return run


def same_predictions(ours: Timing, theirs: Timing) -> str:
    return f"{np.floor(10_000 * (ours.answer == theirs.answer).mean()) / 100:g}% of predictions"


def beside_scikit(work: str, learner: str, shape: Shape, target: float, predicts: bool = False) -> Row:
    ours, theirs = (time_call(fit, learner, generated(shape), predicts) for fit in (our_fit, scikit_fit))
    agreement = same_predictions(ours, theirs)
    return Row(
        f"{work}: {'fit and predict' if predicts else 'fit'}", ours, "scikit-learn", theirs, target, None, agreement
    )


def weka_command(spec: str, *words: Any) -> list[str]:
    """-v stops Weka from also testing on the training data."""
    name, *flags = split_words(arffkit.make_learner(spec).scheme)
    return (OLD_WEKA if "LibSVM" in name else WEKA).command(name, "-v", *words, *flags)


def same_figures(ours: str, theirs: str) -> str:
    def figures(report: str) -> list[list[str]]:
        lines = re.findall(r"^(?:Correctly|Kappa|Mean abs|Root mean|[\d. ]+\|  *[a-z]+ = ).*", report, re.MULTILINE)
        return [line.split() for line in lines]

    return "same figures" if figures(ours) and figures(ours) == figures(theirs) else "**figures differ**"


def beside_weka(work: str, spec: str, train: Any, test: Any, target: float | None, once: bool = False) -> Row:
    """With no test file, 10-fold cross-validation."""
    words = [ARFFKIT, "eval", "--classifier", spec, "--train", train, *(["--test", test] if test else [])]
    ours = time_command(words, once=once)
    theirs = time_command(weka_command(spec, "-t", train, *(["-T", test] if test else [])), once=once)
    return Row(f"{work}: command", ours, "Weka", theirs, target, None, same_figures(ours.answer, theirs.answer))


def beside_wekas_fit(fit: Row, command: Row, target: float) -> Row:
    """Our fit beside the build time that Weka's command reported."""
    seconds = float(re.findall(r"Time taken to build model: ([\d.]+)", command.theirs.answer)[0])
    return replace(fit, peer="Weka", theirs=Timing(seconds), target=target, agreement=command.agreement)


def fit_beside_weka(work: str, spec: str, shape: Shape, target: float) -> Row:
    """`beside_wekas_fit` for a slow scheme. Each command runs once, and ours fills the cache of compiled code."""
    command = beside_weka(work, spec, *files(shape), None, once=True)
    return beside_wekas_fit(Row(f"{work}: fit", time_call(our_fit, spec, shape, False)), command, target)


def wekas_fit_and_predict(spec: str, shape: Shape, weka: Weka = WEKA) -> Timing:
    """One run on dense rows that are already in memory. The answer is the predictions, NaN where there is none."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in ("header.arff", "train", "test")]
        isolated(_write_raw_rows, generated(shape), paths)
        scheme = split_words(arffkit.make_learner(spec).scheme)
        printed = weka.run(Path(__file__).with_name("FitPredict.java"), *paths, *scheme)
    seconds, *predicted = printed.splitlines()[-1].split()  # libsvm prints its progress first
    return Timing(float(seconds), answer=np.array(predicted, float))


def _write_raw_rows(shape: Shape, paths: list[Path]) -> None:
    train, test = datasets(shape)
    arffkit.write_arff(train.header(), paths[0])
    train.values.tofile(paths[1])
    test.values.tofile(paths[2])
