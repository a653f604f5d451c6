import io
import json
import os
import pickle
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

import arffkit
from arffkit import DataError, OptionError, load_model
from arffkit.learners import encoding
from arffkit.saving import archive
from tests.samples import as_sparse, orchard
from tests.saving.altering import members_of, npy_bytes, write_members
from tests.saving.released import FOLDER, SAVED, answers, trained

ROOT, J48 = Path(__file__).parents[2], FOLDER / "J48.model"


@pytest.mark.parametrize("name", SAVED)
def test_a_loaded_model_is_the_same(name, tmp_path):
    model = trained(name)
    model.save(tmp_path / "first")
    loaded = load_model(tmp_path / "first")
    assert (answers(loaded), loaded.options, loaded.warnings) == (answers(model), model.options, model.warnings)
    loaded.save(tmp_path / "second")
    assert (tmp_path / "second").read_bytes() == (tmp_path / "first").read_bytes()


@pytest.mark.parametrize("name", sorted({*SAVED, *(path.stem for path in FOLDER.glob("*.model"))}))
def test_a_file_from_an_earlier_release_opens(name):
    found, recorded = answers(load_model(FOLDER / f"{name}.model")), json.loads((FOLDER / f"{name}.json").read_text())
    assert (found["text"], found["labels"]) == (recorded["text"], recorded["labels"])
    assert np.array(found["shares"]) == pytest.approx(np.array(recorded["shares"]), abs=1e-9)


def test_sparse_support_vectors_stay_sparse(monkeypatch, tmp_path):
    monkeypatch.setattr(encoding, "MOST_DENSE_CELLS", 0)
    monkeypatch.setattr(encoding, "_SPARSENESS", 0)
    data = as_sparse(orchard())
    model = arffkit.train("svm", data)
    model.save(tmp_path / "sparse")
    loaded = load_model(tmp_path / "sparse")
    assert loaded.support.vectors.nnz == model.support.vectors.nnz
    assert np.array_equal(loaded.class_scores(data), model.class_scores(data))


def test_the_file_holds_only_json_and_arrays_and_no_path(tmp_path):
    arffkit.write_arff(orchard(), tmp_path / "private.arff")
    arffkit.train("j48", tmp_path / "private.arff").save(tmp_path / "tree")
    members = members_of(tmp_path / "tree")
    for name, content in members.items():
        assert json.loads(content) if name.endswith(".json") else np.load(io.BytesIO(content)).dtype.kind in "if"
    assert b"private" not in b"".join(members.values())


def test_predicting_needs_neither_scikit_learn_nor_numba_nor_pandas():
    program = """if True:
        import sys, arffkit
        from tests.samples import orchard
        for name in ("LibSVM-probabilities", "LibLINEAR", "AdaBoostM1-J48", "AdaBoostM1-none", "RandomForest-full"):
            arffkit.load_model(f"tests/saving/fixtures/{name}.model").predict(orchard(5))
        print(*{"sklearn", "numba", "pandas"} & sys.modules.keys())
    """
    environment = {**os.environ, "ARFFKIT_COMPILE": "auto"}
    assert not subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, env=environment).strip()


@pytest.mark.parametrize("spec", ["cart", "adaboost -W cart"])
def test_a_scikit_learn_model_is_not_saved(spec, tmp_path):
    with pytest.raises(OptionError, match="joblib"):
        arffkit.train(spec, orchard()).save(tmp_path / "refused")
    assert not list(tmp_path.iterdir())


def with_json(path, old, new):
    members = members_of(J48)
    assert old in members["model.json"]
    write_members(path, {**members, "model.json": members["model.json"].replace(old, new)})


def rezipped(path):
    members = members_of(J48)
    checksums = json.loads(members["arffkit.json"])["crc32"]
    write_members(path, {**members, "model.json": members["model.json"].replace(b"cull", b"keep")}, crc32=checksums)


def with_array(path, content):
    write_members(path, {**members_of(J48), "0.npy": content})


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda path: None, "cannot be read"),
        (lambda path: path.write_bytes(b""), "is damaged"),
        (lambda path: path.write_bytes(J48.read_bytes()[:-40]), "is damaged: it was cut short or altered"),
        (lambda path: path.write_bytes(J48.read_bytes().replace(b"cull", b"keep")), "is damaged.*CRC"),
        (rezipped, "checksums do not match"),
        (lambda path: path.write_bytes(b"\xac\xed\x00\x05sr\x00\x1aweka"), "saved by Weka.*Train the model again"),
        (lambda path: path.write_bytes(pickle.dumps([1])), "a Python pickle"),
        (lambda path: path.write_text("@relation r"), "is not an arffkit model"),
        (lambda path: zipfile.ZipFile(path, "w").close(), "is not an arffkit model"),
        (lambda path: write_members(path, members_of(J48), version=2), "has model format 2.*Upgrade arffkit"),
        (lambda path: write_members(path, members_of(J48), zipfile.ZIP_DEFLATED), "compressed"),
        (lambda path: with_json(path, b"trees.J48", b"trees.Future"), "holds weka.*Future.*Upgrade arffkit"),
        (lambda path: with_json(path, b"weka.classifiers.trees.J48", b"adaboost -W cart --"), "holds sklearn"),
        (lambda path: with_json(path, b"J48Model", b"ScikitModel"), "no known type"),
        (lambda path: with_array(path, npy_bytes(np.array([print]))), "does not hold the numbers"),
        (lambda path: with_array(path, npy_bytes(np.ones(1)).replace(b"(1,), }    ", b"(99999,), }")), "does not hold"),
    ],
)
def test_a_bad_file_gets_one_clear_error(write, message, tmp_path):
    write(tmp_path / "bad.model")
    with pytest.raises(DataError, match=rf"bad\.model.*{message}"):
        load_model(tmp_path / "bad.model")


@pytest.mark.parametrize("limit", ["MOST_BYTES", "MOST_JSON_BYTES"])
def test_an_oversized_model_is_neither_loaded_nor_saved(limit, monkeypatch, tmp_path):
    model = load_model(J48)
    monkeypatch.setattr(archive, limit, 300)
    with pytest.raises(DataError, match="too large to be a model"):
        load_model(J48)
    with pytest.raises(DataError, match="too large to save"):
        model.save(tmp_path / "large")


def test_altered_files_are_refused_or_harmless(tmp_path):
    """Uncompiled, a stray index raises an error. Compiled, it could crash."""
    words = [sys.executable, "-m", "tests.saving.altering", tmp_path]
    done = subprocess.run(words, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    used, refused = map(int, done.stdout.split())
    assert used > 50 and refused > 500
