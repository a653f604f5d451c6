import re

import numpy as np
import pandas as pd
import pytest

import arffkit
from arffkit import ArffkitWarning, evaluate
from arffkit.dataset.folds import cross_validation
from arffkit.reports.pane import confusion_text
from tests.samples import orchard, table

LABELS = ("yes", "no", "maybe")
TRAIN = table(*([x, x > 3] for x in range(1, 8)), labels=LABELS)

PANE = """\
=== Run information ===

Scheme:       weka.classifiers.rules.ZeroR
Relation:     table
Instances:    7
Attributes:   2
              x0
              class
Test mode:    user supplied test set:  size unknown (reading incrementally)

=== Classifier model (full training set) ===

ZeroR predicts class value: no

Time taken to build model: 0 seconds

=== Evaluation on test set ===

Time taken to test model on supplied test set: 0 seconds

=== Summary ===

Correctly Classified Instances           1               33.3333 %
Incorrectly Classified Instances         2               66.6667 %
Kappa statistic                          0
Mean absolute error                      0.3778
Root mean squared error                  0.4295
Relative absolute error                100      %
Root relative squared error            100      %
Total Number of Instances                3
Ignored Class Unknown Instances                  1

=== Detailed Accuracy By Class ===

                 TP Rate  FP Rate  Precision  Recall   F-Measure  MCC      ROC Area  PRC Area  Class
                 0.000    0.000    ?          0.000    ?          ?        0.500     0.667     yes
                 1.000    1.000    0.333      1.000    0.500      ?        0.500     0.333     no
                 ?        0.000    ?          ?        ?          ?        ?         ?         maybe
Weighted Avg.    0.333    0.333    ?          0.333    ?          ?        0.500     0.556

=== Confusion Matrix ===

 a b c   <-- classified as
 0 2 0 | a = yes
 0 1 0 | b = no
 0 0 0 | c = maybe
"""


def test_whole_pane_with_an_unlabelled_row_left_out_of_the_areas():
    text = str(evaluate("ZeroR", TRAIN, table([1, 0], [5, 0], [6, 1], [2, np.nan], labels=LABELS)))
    assert re.sub(r" +\n", "\n", re.sub(r"[\d.]+ seconds", "0 seconds", text)) == PANE


def test_folds_are_wekas():
    folds = [((train + 1).tolist(), (test + 1).tolist()) for train, test in cross_validation(TRAIN.classes, 3, 1)]
    assert folds == [([6, 7, 1, 3], [4, 5, 2]), ([1, 2, 5, 4, 7], [6, 3]), ([4, 2, 5, 3, 6], [7, 1])]


@pytest.mark.parametrize(
    ("cells", "row"), [([1000, 3], " 1000    3 |"), ([2.75, 3], " 2.75 3    |"), ([0.002, 0.0001], " 0.002  0.0001 |")]
)
def test_confusion_columns_stay_aligned_and_exact(cells, row):
    lines = confusion_text(np.array([cells, [0, 0]], float), "xy").splitlines()
    assert lines[1].startswith(row) and lines[1].index("|") == lines[2].index("|")


def test_a_class_that_only_the_test_set_has():
    with pytest.warns(ArffkitWarning, match="'other'"):
        result = evaluate("j48", TRAIN, table([1, 1], [7, 0], labels=("other", "yes")))
    assert result.confusion.loc["other", "no"] == 1 and result.accuracy == 0.5


def test_frames_in_and_out():
    data = orchard()
    result = evaluate("j48", data.to_frame(), folds=3)
    assert result.accuracy == evaluate("j48", data, folds=3).accuracy
    predictions = result.predictions
    assert predictions.row.tolist() == list(range(1, 151))
    assert predictions.actual.tolist() == data.to_frame().verdict.tolist()
    assert (
        pd.crosstab(predictions.actual, predictions.predicted, dropna=False).values == result.confusion_matrix
    ).all()
    assert result.by_class.recall["cull"] == result.confusion_matrix[0, 0] / result.confusion_matrix[0].sum()


def test_labels_stay_text_in_a_notebook():
    html = evaluate("ZeroR", table([1, 0], [2, 1], labels=("<b>", "b")), use_training_set=True)._repr_html_()
    assert "&lt;b&gt;" in html and "<b>" not in html


def test_the_library_prints_nothing(capfd):
    arffkit.compare(["svm", "j48"], *arffkit.split())
    assert capfd.readouterr() == ("", "")
