"""Classifying Reuters news with StringToWordVector and NaiveBayesMultinomial. Debian's weka package has the data."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

import arffkit
from arffkit.schemes.grammar import split_words
from benchmarks.contenders import beside_weka
from benchmarks.timing import Row, Timing, time_call
from tests.weka import WEKA

REUTERS = Path("/usr/share/doc/weka/examples/ReutersCorn-train.arff")
SPEC = "FilteredClassifier -F StringToWordVector -W NaiveBayesMultinomial"


def _our_folds(copies: int) -> Callable[[], float]:
    """Every run tokenizes every copy anew."""
    once = arffkit.read_data(REUTERS).with_class()
    data = once.take(np.tile(np.arange(len(once)), copies))
    texts = [once.objects[0][int(code)] for code in data.column(0)]
    data = replace(data, values=np.column_stack([np.arange(len(data)), data.classes]).astype(float), objects={0: texts})
    return lambda: float(arffkit.evaluate(SPEC, data).confusion_matrix.trace())


def _wekas_folds() -> Timing:
    """The median of five processes, since one run of this length varies too much."""
    driver = Path(__file__).with_name("CrossValidate.java")
    words = split_words(arffkit.make_learner(SPEC).scheme)
    seconds, correct = np.median([[*map(float, WEKA.run(driver, REUTERS, *words).split())] for _ in range(5)], axis=0)
    return Timing(seconds, answer=correct)


def rows() -> Iterator[Row]:
    ours, theirs = time_call(_our_folds, 1), _wekas_folds()
    agreement = "same accuracy" if ours.answer == theirs.answer else "**accuracy differs**"
    yield Row("10 folds of ReutersCorn, once it is read", ours, "Weka", theirs, target=10, agreement=agreement)
    yield Row("The same, with ten times the rows", time_call(_our_folds, 10), "arffkit on the file itself", ours)
    yield beside_weka("10 folds of ReutersCorn", SPEC, REUTERS, None, None)
