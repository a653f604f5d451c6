"""What every registered filter must do."""

import json
import pickle
import random
from dataclasses import replace

import numpy as np
import pytest

import arffkit
from arffkit import ArffkitError, DataError
from arffkit.filters.fitted import FittedFilter
from arffkit.filters.history import recorded_filters
from arffkit.runtime.compiler import compiling
from arffkit.saving.fitted import load_fitted
from tests.filters import cases
from tests.filters.cases import FOLDER, SPECS, batch, checksum, checksums, filter_of
from tests.registered import ALL_SCHEMES
from tests.samples import as_sparse
from tests.saving.altering import altered, members_of, write_members

pytestmark = [
    pytest.mark.filterwarnings("ignore::arffkit.ArffkitWarning"),
    pytest.mark.filterwarnings("error::RuntimeWarning"),
]
RECORDED = json.loads(cases.CHECKSUMS.read_text("utf-8"))
SAVED = cases.saved_specs()
every_case = pytest.mark.parametrize("spec", SPECS)
every_filter = pytest.mark.parametrize("spec", SAVED.values())


def test_every_filter_has_a_case():
    assert SAVED.keys() == {scheme.name for scheme in ALL_SCHEMES if scheme.kind == "filter"}


def test_real_weka_opens_every_output_and_makes_the_same(each_weka, tmp_path):
    assert cases.differences(each_weka, tmp_path) == []


@every_case
def test_both_batches_are_as_weka_made_them(spec):
    assert checksums(spec) == RECORDED[spec]


@pytest.mark.parametrize("spec", [spec for spec in SPECS if any(word in spec for word in ("Stand", "-F -", "sample"))])
def test_compiled_kernels_give_the_same(spec):
    with compiling("always"):
        assert checksums(spec) == RECORDED[spec]


@every_case
def test_sparse_data_stays_sparse_and_equals_dense(spec):
    fitted = filter_of(spec).fit(as_sparse(batch(spec)))
    outputs = fitted.output, fitted.apply(as_sparse(batch(spec, seed=2)))
    assert all(output.is_sparse for output in outputs)
    assert list(map(checksum, outputs)) == RECORDED[spec]


@every_case
def test_the_input_is_left_as_it_was(spec):
    for data in (batch(spec), as_sparse(batch(spec))):
        filter_of(spec).fit(data).apply(data)
        assert checksum(data) == checksum(batch(spec))


@every_case
def test_a_saved_filter_is_the_same_and_holds_no_rows(spec, tmp_path):
    fitted = filter_of(spec).fit(batch(spec))
    fitted.save(tmp_path / "filter.model")
    loaded = load_fitted(tmp_path / "filter.model", FittedFilter)
    assert loaded.text() == fitted.text()
    for copy in (loaded, pickle.loads(pickle.dumps(filter_of(spec).fit_transform(batch(spec)).fitted))):
        assert checksum(copy.apply(batch(spec, seed=2))) == RECORDED[spec][1]
        with pytest.raises(AttributeError, match="holds no rows"):
            copy.output  # noqa: B018


@pytest.mark.parametrize("name", SAVED)
def test_files_of_earlier_releases_open(name):
    loaded = load_fitted(FOLDER / f"{name}.model")
    assert checksum(loaded.apply(batch(SAVED[name], seed=2))) == RECORDED[SAVED[name]][1]


@pytest.mark.parametrize("name", SAVED)
def test_altered_files_are_refused_or_harmless(name, tmp_path):
    members, rows, draw, refused = members_of(FOLDER / f"{name}.model"), batch(SAVED[name]), random.Random(1), 0
    for _ in range(40):
        try:
            loaded = load_fitted(write_members(tmp_path / "altered.model", altered(members, draw)))
            with np.errstate(all="ignore"):
                loaded.text(), loaded.apply(rows).to_frame()
        except ArffkitError:
            refused += 1
    assert refused >= 10


@every_filter
def test_columns_and_labels_are_matched_by_name(spec):
    fitted, later = filter_of(spec).fit(batch(spec)), batch(spec, seed=2)
    frame = later.to_frame().iloc[:, ::-1].assign(spare=1.0)
    for name in frame.select_dtypes("category"):
        frame[name] = frame[name].cat.reorder_categories(frame[name].cat.categories[::-1])
    unweighted = checksum(fitted.apply(later.with_weights(np.ones(len(later)))))
    assert checksum(fitted.apply(frame)) == unweighted


@every_filter
def test_a_later_batch_may_lack_the_class_but_no_input(spec):
    data = batch(spec)
    fitted = filter_of(spec).fit(data)
    assert fitted.apply(data.select(data.inputs)).attributes == fitted.output.attributes
    with pytest.raises(DataError, match="'mass' is not in"):
        fitted.apply(data.select(range(1, len(data.attributes))))


@every_case
def test_odd_data_is_filtered_or_refused_with_a_message(spec, tmp_path):
    data = batch(spec)
    numbers = np.array([each.kind == "numeric" for each in data.attributes])
    extremes = np.random.default_rng(0).choice([-np.inf, -1e308, -0.0, 5e-324, 1e308, np.inf], data.values.shape)
    for odd in (
        data.take(slice(0)),
        data.take(slice(1)),
        data.take(np.zeros(20, np.intp)),
        data.select([data.class_index]),
        data.with_weights(np.zeros(len(data))),
        replace(data, class_index=None),
        replace(data, values=np.full(data.values.shape, np.nan)),
        replace(data, values=np.where(numbers, extremes, data.values)),
    ):
        try:
            fitted = filter_of(spec).fit(odd)
        except ArffkitError:
            continue
        assert fitted.output.values.shape == (len(fitted.output), len(fitted.output_header.attributes))
        assert not len(fitted.apply(odd.take(slice(0))))
        arffkit.write_arff(fitted.output, tmp_path / "output.arff")


@every_case
def test_the_relation_name_gives_the_chain_back(spec):
    fitted = filter_of(spec).fit(batch(spec))
    expected = [member.options for member in getattr(fitted, "members", [fitted])]
    assert [each.scheme for each in recorded_filters(fitted.output.relation)] == expected
