"""StringToWordVector and its tokenizers."""

import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import arffkit
from arffkit import ArffkitWarning, DataError, OptionError, ReadOptions
from arffkit.filters.base import make_filter
from arffkit.filters.text import counting
from arffkit.saving.fitted import load_fitted
from arffkit.schemes.specs import make_scheme
from tests.filters.comparing import differences_from
from tests.samples import as_sparse
from tests.texts import tasting_notes

FLAGS = (
    "",
    "-W 4 -C",
    "-W 4 -O -L -I",
    "-W 6 -C -T -I -N 1 -L",
    "-W 3 -N 2 -M 9",
    "-R 4 -P w_",
    "-R 2-last -V -C",
    "-M 1000",
    r'-W 9 -tokenizer "WordTokenizer -delimiters \"e \\n\""',
    '-W 9 -C -L -tokenizer "NGramTokenizer -min 2"',
    r'-W 9 -I -tokenizer "NGramTokenizer -max 2 -delimiters \\Wa-c"',
)


def vectors(flags, *texts):
    frame = pd.DataFrame({"text": texts})
    options = {"class_attribute": "none", "reading": ReadOptions(string=("text",))}
    output = arffkit.fit_filter(f"StringToWordVector {flags}", frame, **options).output
    return dict(zip(output.names, output.dense().T.tolist(), strict=True))


@pytest.mark.filterwarnings("ignore:.*no word to keep")
def test_weka_gives_the_same_bits(weka, tmp_path):
    (tmp_path / "stop.txt").write_text("# a comment\n the \nwine\nof and\n")
    stopped = f'-stopwords-handler "WordsFromFile -stopwords {tmp_path / "stop.txt"}" -W 5'
    first, later = tasting_notes(weighted=True), tasting_notes(30, seed=2)
    pairs = [(first, later), *([replace(data, class_index=at) for data in (first, later)] for at in (None, 2))]
    specs = [f"StringToWordVector {flags}" for flags in (*FLAGS, stopped, f"{stopped} -tokenizer NGramTokenizer")]
    assert differences_from(weka, [(spec, *pair) for spec in specs for pair in pairs], tmp_path) == []


def test_words_are_in_javas_order_and_ties_are_kept():
    assert list(vectors("-W 2", "ﬁ 😀 b B", "b")) == ["B", "b", "😀", "ﬁ"]


def test_the_transforms():
    found = vectors("-C -T -I", "red red oak", "oak", None)
    assert found == {
        "oak": pytest.approx([np.log(2) * np.log(1.5)] * 2 + [0]),
        "red": pytest.approx([np.log(3) ** 2, 0, 0]),
    }


def test_a_word_never_takes_another_attributes_name():
    frame = pd.DataFrame({"text": ["class class_ of 99", "first class"], "class": ["a", "b"]})
    assert arffkit.fit_filter("StringToWordVector", frame).output.names == [
        "class",
        "99",
        "class__",
        "class_",
        "of",
        "first",
    ]


def test_sparse_input_gives_the_same_rows():
    dense, sparse = (
        make_filter("StringToWordVector").fit(form(tasting_notes())).output for form in (replace, as_sparse)
    )
    assert dense.is_sparse
    assert np.array_equal(dense.dense(), sparse.dense(), equal_nan=True)


def test_data_with_no_string_passes_with_a_warning():
    with pytest.warns(ArffkitWarning, match="no string attribute"):
        assert arffkit.fit_filter("StringToWordVector", arffkit.load_wine()).output.names == arffkit.load_wine().names


def test_a_dictionary_that_leaves_nothing_is_refused():
    with pytest.raises(DataError, match="no word to keep"):
        vectors("-M 5", "red", "oak")


def test_stop_words(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "stop words").write_bytes(b"\xef\xbb\xbfthe\r\nOak\r\n")
    with pytest.warns(ArffkitWarning, match="Put 'Oak' in lower case"):
        assert list(vectors('-stopwords-handler "stop words"', "The oak", "the")) == ["oak"]
    with pytest.raises(DataError, match="absent: the stop words cannot be read"):
        vectors("-stopwords-handler absent", "oak")
    (tmp_path / "wide").write_text("the", "utf-16")
    with pytest.raises(DataError, match="not in UTF-8"):
        vectors("-stopwords-handler wide", "oak")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("-stemmer weka.core.stemmers.LovinsStemmer", "has no stemmer"),
        ("-stopwords-handler weka.core.stopwords.Rainbow", "only from a file"),
        ("-tokenizer AlphabeticTokenizer", "tokenizer that arffkit does not have"),
        ('-tokenizer "NGramTokenizer -min 4"', "above max_words"),
        ('-tokenizer "NGramTokenizer -delimiters z-a"', "no character class"),
        (r'-tokenizer "NGramTokenizer -delimiters \\p{Punct}"', "no character class"),
        ("-prune-rate 5", "prune_rate"),
    ],
)
def test_what_is_not_supported_is_refused(flags, message):
    with pytest.raises(OptionError, match=message):
        make_filter(f"StringToWordVector {flags}")


@pytest.mark.parametrize("typed", [r"\\t", r"\\\\", r"\t ", "\\", r"\\\"'", "%"])
def test_delimiters_survive_the_scheme_line(typed):
    tokenizer = make_scheme("tokenizer", "WordTokenizer", {"delimiters": typed})
    assert make_scheme("tokenizer", tokenizer.scheme) == replace(tokenizer) == pickle.loads(pickle.dumps(tokenizer))


def test_a_saved_filter_converts_alike(tmp_path):
    fitted, later = make_filter("StringToWordVector -C -I -N 1").fit(tasting_notes()), tasting_notes(seed=2)
    fitted.save(tmp_path / "words")
    found = load_fitted(tmp_path / "words").apply(later)
    assert np.array_equal(found.dense(), fitted.apply(later).dense(), equal_nan=True)


@pytest.mark.parametrize("test", [None, tasting_notes(30, seed=2)], ids=["folds", "test set"])
def test_each_text_is_tokenized_once_in_a_sweep(test, monkeypatch):
    sizes, count = [], counting._count_texts
    monkeypatch.setattr(counting, "_count_texts", lambda texts, *rest: sizes.append(len(texts)) or count(texts, *rest))
    options = {"grid": {"min_leaf": [1, 2, 3]}, "filters": "StringToWordVector", "ignore": "title", "jobs": 1}
    arffkit.sweep("J48", tasting_notes(), test, **options)
    assert [size for size in sizes if size] == [81] + [31] * (test is not None)
