import pytest

from arffkit import DataError, OptionError, make_learner
from arffkit.learners.bayes import structure
from tests.samples import orchard


@pytest.mark.parametrize(
    ("spec", "settings", "short"),
    [
        ("BayesNet", {"max_parents": 2}, "-D -Q K2 -- -P 2 -S BAYES -E SimpleEstimator -- -A 0.5"),
        ("BayesNet -Q K2", {}, "-Q K2 -- -P 100000 -S BAYES -E SimpleEstimator -- -A 0.5"),
        ("BayesNet -D -A 0.1", {"search": "tan"}, "-D -Q TAN -- -S BAYES -E SimpleEstimator -- -A 0.10000000149011612"),
    ],
)
def test_scheme_line(spec, settings, short):
    assert make_learner(spec, settings).short_scheme == f"BayesNet {short}"


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("-Q weka.classifiers.bayes.net.search.global.K2", "must be one of K2"),
        ("-Q K2 -- -S MDL", "does not support Weka's -S MDL. Use -S BAYES"),
        ("-E BMAEstimator", "Use -E SimpleEstimator"),
        ("-Q K2 -- -mbc", "Markov blanket"),
        ("-Q TAN -- -P 2", "only the search K2"),
        ("-A 0", "above 0"),
    ],
)
def test_bad_options(flags, message):
    with pytest.raises(OptionError, match=message):
        make_learner(f"BayesNet {flags}")


def test_a_table_that_is_too_large_is_refused(monkeypatch):
    monkeypatch.setattr(structure, "MOST_TABLE_CELLS", 20)
    with pytest.raises(DataError, match=r"cells for 'skin'.*fewer parents"):
        make_learner("BayesNet -P 2").fit(orchard())
