"""The clusterers as scikit-learn estimators."""

import pytest
from sklearn.utils.estimator_checks import parametrize_with_checks

import arffkit
from arffkit import estimators
from tests.clusterers.cases import sample

ESTIMATORS = [estimators.SimpleKMeans(), estimators.EM(n_clusters=2, n_init=2), estimators.HierarchicalClusterer()]
BY_POSITION = {
    f"check_sample_weight_equivalence_on_{form}_data": "Starting points are drawn by position, whatever their weights."
    for form in ("dense", "sparse")
}


@parametrize_with_checks(ESTIMATORS, expected_failed_checks=lambda estimator: BY_POSITION)
def test_scikit_learn_check(estimator, check):
    check(estimator)


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=repr)
def test_a_frame_gives_the_clusters_of_the_command(estimator):
    train, test = sample("gaps"), sample("gaps", 2)
    result = arffkit.cluster(estimator, train, test)
    assert estimator.fit(train.to_frame()).model_text_ == result.model.text()
    assert estimator.predict(test.to_frame()).tolist() == result.clusters.tolist()
    if hasattr(estimator, "score"):
        assert estimator.score(test.to_frame()) == pytest.approx(result.log_likelihood)
