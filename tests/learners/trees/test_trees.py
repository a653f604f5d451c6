import pickle
from dataclasses import replace

import numpy as np
import pytest

from arffkit import Attribute, DataError, OptionError, evaluate, make_learner
from arffkit.learners.trees.engine import parts, ranking
from arffkit.learners.trees.engine.columns import NOT_TWO_VALUED
from arffkit.runtime.threads import using_jobs
from tests.samples import as_sparse, orchard, table

TREES = ["j48", "RandomTree", "rf -I 8 -print", "stump", "adaboost"]


@pytest.mark.parametrize("spec", [*TREES, "svm", "svm -B", "linear-svm", "cart"])
def test_threads_change_nothing(spec):
    one, many = (evaluate(spec, orchard(400), folds=4, jobs=jobs) for jobs in (1, 4))
    assert (one.tested.probabilities == many.tested.probabilities).all()


@pytest.mark.parametrize("spec", ["rf -I 6", "adaboost -I 3"])
def test_threads_within_one_large_fit_change_nothing(spec):
    data, answers = orchard(500).take(np.arange(25_000) % 500), []
    for jobs in (1, 3):
        with using_jobs(jobs):
            answers.append(make_learner(spec).fit(data).predict_proba(data))
    assert (answers[0] == answers[1]).all()


@pytest.mark.parametrize("missing", [0, 0.05])
@pytest.mark.parametrize("spec", ["j48", "j48 -B -U", "rf -I 8 -print -O", "stump"])
def test_sparse_columns_grow_the_same_trees(spec, missing, monkeypatch):
    data = orchard(400, missing=missing)
    data.values[np.random.default_rng(0).random(data.values.shape) < [0.8, 0.8, 0.8, 0.8, 0.8, 0]] = 0
    dense = make_learner(spec).fit(data)
    monkeypatch.setattr(ranking, "stays_sparse", lambda data, most: True)
    sparse = make_learner(spec).fit(as_sparse(data))
    assert sparse.text() == dense.text()
    assert sparse.predict_proba(as_sparse(data)) == pytest.approx(dense.predict_proba(data))


def indicators(weighted):
    """Inputs with two values of several kinds, beside one with a gap, one with three and one whose two are close."""
    random = np.random.default_rng(3)
    flags = random.random((300, 10)) < [0.1, 0.5, 0.9, 0.3, 0.2, 0.7, 0.0, 0.4, 0.4, 0.4]
    classes = (flags @ [2, 1, 1, 1, 2, 1, 0, 1, 1, 1] + (random.random(300) < 0.2)) // 2 % 3
    inputs = flags * [1, 2.5, 1, -1, 1, 1, 1, 1, 1, 1e-6]
    inputs[0, 7], inputs[1, 8] = np.nan, 2
    data = table(*np.column_stack([inputs, classes]), labels=("a", "b", "c"))
    attributes = list(data.attributes)
    attributes[4:7] = [replace(item, kind="nominal", labels=("no", "yes")) for item in attributes[4:7]]
    weights = random.uniform(0.2, 3, 300) if weighted else data.weights
    return replace(data, attributes=tuple(attributes), weights=weights)


@pytest.mark.parametrize("form", ["dense", "weighted", "complete", "sparse", "parts"])
@pytest.mark.parametrize("spec", ["j48 -U", "j48 -B -M 5", "PART", "rf -I 3 -print", "adaboost"])
def test_the_short_cut_for_two_values_grows_the_same_trees(spec, form, monkeypatch):
    data = indicators(form == "weighted")
    data = data.take(np.arange(form == "complete", len(data)))
    if form == "sparse":
        monkeypatch.setattr(ranking, "stays_sparse", lambda data, most: True)
        data = as_sparse(data)
    if form == "parts":
        monkeypatch.setattr(parts, "_PART_CELLS", 250)
    quick = make_learner(spec).fit(data)
    monkeypatch.setattr(ranking, "mark_two_valued", lambda inputs, *ranks: inputs["rare"].fill(NOT_TWO_VALUED))
    general = make_learner(spec).fit(data)
    assert quick.text() == general.text()
    assert (quick.predict_proba(data) == general.predict_proba(data)).all()


@pytest.mark.parametrize("spec", ["j48", "rf -I 3 -print"])
def test_a_sparse_cell_that_is_stored_twice_counts_as_the_sum(spec, monkeypatch):
    monkeypatch.setattr(ranking, "stays_sparse", lambda data, most: True)
    data = as_sparse(orchard(200, missing=0))
    cells = data.values
    halves = type(cells)((cells.data.repeat(2) / 2, cells.indices.repeat(2), 2 * cells.indptr), cells.shape)
    assert make_learner(spec).fit(replace(data, values=halves)).text() == make_learner(spec).fit(data).text()


@pytest.mark.parametrize("missing", [0, 0.05])
@pytest.mark.parametrize("spec", ["j48", "j48 -B -U", "rf -I 4 -print"])
def test_working_in_parts_grows_the_same_trees(spec, missing, monkeypatch):
    data = orchard(900, missing=missing)
    whole = make_learner(spec).fit(data)
    monkeypatch.setattr(parts, "_PART_CELLS", 1_000)
    in_parts = make_learner(spec).fit(data)
    assert in_parts.text() == whole.text()
    assert (in_parts.predict_proba(data) == whole.predict_proba(data)).all()


@pytest.mark.parametrize("spec", TREES)
def test_the_layout_of_the_matrix_changes_nothing(spec):
    data = orchard(300)
    read_only = data.values.copy()
    read_only.flags.writeable = False
    layouts = data.values, np.asfortranarray(data.values), np.repeat(data.values, 2, axis=1)[:, ::2], read_only
    assert len({make_learner(spec).fit(replace(data, values=values)).text() for values in layouts}) == 1
    assert data.values.flags.writeable


@pytest.mark.parametrize("crowd", [3, 2_000])
@pytest.mark.parametrize(("gap", "cuts"), [(0.9e-5, False), (1.1e-5, True)])
def test_j48_does_not_cut_between_close_values(crowd, gap, cuts):
    """The values in between belong to rows with no class, which J48 ranks but does not learn from."""
    between = [[value, np.nan] for value in np.linspace(0, gap, crowd)]
    model = make_learner("j48").fit(table(*[[0, 0]] * 5, *between, *[[gap, 1]] * 5))
    assert model.size().number == 1 + cuts


@pytest.mark.parametrize("spec", ["j48", "RandomTree"])
def test_a_tree_thousands_of_levels_deep(spec):
    x = np.arange(2_000 * (30 if spec == "j48" else 1))
    data = table(*np.column_stack([x, x // (len(x) // 2_000) % 2]))
    model = pickle.loads(pickle.dumps(make_learner(spec).fit(data)))
    assert max(branch.depth for branch in model.branches()) > 1_900
    assert model.predict_proba(table([np.nan, 0])) == pytest.approx(0.5)
    assert "Size of the tree : " in model.text()


@pytest.mark.parametrize("spec", ["j48 -U -M 1", "RandomTree"])
def test_mostly_missing_values_outgrow_the_first_workspace(spec):
    data = orchard(600, missing=0.7)
    assert make_learner(spec).fit(data).predict_proba(data).sum(axis=1) == pytest.approx(1)


def test_a_forest_stores_only_the_classes_that_its_leaves_have():
    data = table(*([row, row // 3] for row in range(900)), labels=tuple(map(str, range(300))))
    model = make_learner("rf -I 3").fit(data)
    assert len(model.trees.class_weights) == model.size().number
    assert (model.vote(data) == data.classes).mean() > 0.9


def test_the_number_of_trees_has_a_limit():
    with pytest.raises(OptionError, match="from 1 to 100000"):
        make_learner("rf -I 1000000000")


def test_thousands_of_labels_cost_no_empty_nodes():
    data = table(*([code, code % 2] for code in range(40) for _ in range(3)))
    code = Attribute("code", "nominal", tuple(map(str, range(5_000))))
    data = replace(data, attributes=(code, data.class_attribute))
    model = make_learner("RandomTree").fit(data)
    assert (len(model.trees.kinds), model.size().number) == (41, 5_000)
    assert (model.vote(data) == data.classes).all()


@pytest.mark.parametrize("spec", TREES)
def test_infinite_values_are_ordinary_numbers(spec):
    data = table(*[[-np.inf, 0]] * 4, *[[np.inf, 1]] * 4)
    assert (make_learner(spec).fit(data).vote(data) == data.classes).all()


@pytest.mark.parametrize("spec", [*TREES, "zeror"])
def test_no_inputs_predicts_the_commonest_class(spec):
    data = table([1], [1], [0])
    assert make_learner(spec).fit(data).vote(data).tolist() == [1, 1, 1]


@pytest.mark.parametrize("spec", ["j48", "stump", "cart"])
def test_pictures_get_dates_and_labels_as_people_write_them(spec):
    data = orchard(missing=0)
    data.values[:, 5] = data.values[:, 4] > 19_030 * 86_400_000
    assert list(make_learner(spec).fit(data).branches())[1].readable.startswith("<= 2022-02-0")
    data = orchard(missing=0)
    data.values[:, 5] = data.values[:, 1] == 0
    assert "= red" in [branch.condition for branch in make_learner(spec).fit(data).branches()]


def test_no_labelled_rows():
    data = table([1, np.nan], [2, np.nan])
    assert not make_learner("j48").fit(data).predict_proba(data).any()
    with pytest.raises(DataError, match="no training row has a value for the class"):
        make_learner("rf").fit(data)
