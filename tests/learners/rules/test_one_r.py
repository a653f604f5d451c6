import numpy as np

from arffkit import make_learner
from tests.samples import table


def test_a_value_on_a_cut_goes_up_and_a_missing_one_gets_the_first_class():
    model = make_learner("OneR -B 1").fit(table([1, 1], [3, 0], [5, 1]))
    assert model.text() == "x0:\n\t< 2.0\t-> b\n\t< 4.0\t-> a\n\t>= 4.0\t-> b\n(3/3 instances correct)\n"
    assert model.predict(table([2, 0], [4, 0], [np.nan, 0])).tolist() == ["a", "b", "a"]


def test_a_number_with_no_known_value_is_skipped():
    model = make_learner("OneR").fit(table([np.nan, 1, 0], [np.nan, np.nan, 1]))
    assert model.text() == "x1:\n\tnot ?\t-> a\n\t?\t-> b\n(2/2 instances correct)\n"
