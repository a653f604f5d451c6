"""Comparing many schemes with live Weka in one run of Java: the Scheme line, the model's text and every answer."""

import json
import re
import tempfile
from pathlib import Path

import numpy as np

import arffkit
from arffkit.learners.model import testing_in_order as in_order
from tests.registered import figures


def wekas_answers(weka, learners, train, test):
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in ("train.arff", "test.arff")]
        for data, path in zip((train, test), paths, strict=True):
            arffkit.write_arff(data, path)
        schemes = [learner.scheme for learner in learners]
        parts = weka.run(Path(__file__).with_name("Answers.java"), *paths, train.class_column, *schemes).split("\f")
    return zip(parts[0:-1:3], parts[1::3], parts[2::3], strict=True)


def with_short_scores(text):
    """BayesNet's scores are compared to 9 digits, since the order of their terms is not Weka's."""
    return re.sub(r"(LogScore \w+: )(\S+)", lambda found: f"{found[1]}{float(found[2]):.9g}", text)


def _lines(text):
    return [line.rstrip() for line in with_short_scores(text).strip("\n").splitlines()]


def assert_same_answers(weka, specs, train, test):
    learners = list(map(arffkit.make_learner, specs))
    for learner, (scheme, text, answers) in zip(learners, wekas_answers(weka, learners, train, test), strict=True):
        model = learner.fit(train)
        with in_order():
            ours = figures(model, test).reshape(len(test), -1)
        assert learner.scheme == scheme.strip()
        assert _lines(model.text()) == _lines(text)[-1 if learner.name == "KStar" else 0 :], scheme
        theirs = list(map(json.loads, answers.splitlines()))
        np.testing.assert_allclose(ours, theirs, rtol=1e-6, atol=1e-12, err_msg=scheme)
