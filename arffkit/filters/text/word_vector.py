"""StringToWordVector, which gives each word of a dictionary its own attribute."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from arffkit.arithmetic.logarithm import exact_log
from arffkit.arithmetic.sums import running_sum
from arffkit.controls import control
from arffkit.dataset.attribute import Attribute
from arffkit.dataset.dataset import Dataset, Matrix
from arffkit.errors import DataError, OptionError, warn
from arffkit.filters.base import Filter, FirstBatch
from arffkit.filters.fitted import FittedFilter, Passthrough
from arffkit.filters.ranges import attribute_range, invert_switch, selected
from arffkit.filters.text.counting import TokenCounts, count_tokens
from arffkit.filters.text.stop_words import StopWordFile, is_stop_word, read_stop_words
from arffkit.filters.text.tokenizers import Tokenizer
from arffkit.saving.records import Floats, Indices, require, require_finite, require_within
from arffkit.schemes.nesting import Nested
from arffkit.schemes.options import option, switch
from arffkit.schemes.values import Choice, Real, Values, Whole

_NO_STEMMER = "weka.core.stemmers.NullStemmer"

#: The folds of a cross-validation have mostly the same words, so they share those attributes.
_word_attribute = lru_cache(maxsize=20_000)(Attribute)


class _Prefix(Values):
    def convert(self, given: Any) -> str:
        return str(given)

    def describe(self) -> str:
        return "any text"


class _NoStemmer(Values):
    def convert(self, given: Any) -> str:
        if str(given).strip().rpartition(".")[2].lower() not in ("nullstemmer", "none"):
            raise OptionError(f"StringToWordVector: arffkit has no stemmer {given!r}. Leave out -stemmer.")
        return "none"

    def describe(self) -> str:
        return "only none"

    def weka_text(self, value: str) -> str:
        return _NO_STEMMER


@dataclass(frozen=True)
class StringToWordVector(Filter):
    """Turns text into one attribute for each common word."""

    weka_class = "weka.filters.unsupervised.attribute.StringToWordVector"
    unsupported_flags = (("-dictionary", "saving the dictionary"), ("-binary-dict", "saving the dictionary"))

    attributes: str = attribute_range(help="The string attributes to convert.")
    invert: bool = invert_switch("Convert the string attributes outside the range.")
    prefix: str = option(
        "-P",
        "",
        _Prefix(),
        "Text to put before each word's name.",
        always=False,
        synonyms=("attributeNamePrefix",),
    )
    max_features: int = option(
        "-W", 1000, Whole(least=1), "Words to keep for each class; ties add more.", synonyms=("wordsToKeep",)
    )
    prune_rate: float = option("-prune-rate", -1.0, Real(most=0), "Pruning is not supported.", in_estimator=False)
    counts: bool = switch("-C", "Count each word, where the default is 1 or 0.", synonyms=("outputWordCounts",))
    sublinear_tf: bool = switch("-T", "Replace each value x by ln(1 + x).", synonyms=("TFTransform",))
    use_idf: bool = switch("-I", "Multiply by ln(documents / those with the word).", synonyms=("IDFTransform",))
    norm: str = option(
        "-N",
        "none",
        Choice(("none", "all", "test")),
        "Scale each document to the mean length; as in Weka, test acts as all.",
        synonyms=("normalizeDocLength",),
    )
    lowercase: bool = switch("-L", "Put the words in lower case.", synonyms=("lowerCaseTokens",))
    stemmer: str = option("-stemmer", "none", _NoStemmer(), "Stemming is not supported.", in_estimator=False)
    stop_words: str = option(
        "-stopwords-handler", "", StopWordFile(), "The words to leave out.", synonyms=("stopwordsHandler",)
    )
    min_count: int = option("-M", 1, Whole(), "The fewest occurrences in a class.", synonyms=("minTermFreq",))
    ignore_class: bool = switch(
        "-O", "Choose the words from all rows together.", synonyms=("doNotOperateOnPerClassBasis",)
    )
    tokenizer: Tokenizer = option("-tokenizer", "WordTokenizer", Nested("tokenizer"), "How to cut a text into words.")

    @property
    def reads_text(self) -> bool:
        return True

    def _fit(self, data: Dataset) -> FirstBatch:
        chosen = selected(self, data, self.attributes, self.invert)
        columns = [index for index in chosen if data.attributes[index].kind == "string"]
        if not columns:
            return self._unchanged(data)
        counted = count_tokens(data, columns, self.tokenizer, self.lowercase)
        words, rarities = self._dictionary(data, counted)
        fitted = WordVectors(self._with_range(data, columns), data.header(), np.array(columns), words, rarities, 0.0)
        counts = counted.of_words(words)
        if self.norm != "none":
            fitted = replace(fitted, mean_length=running_sum(_lengths(fitted.weighted(counts))) / max(len(data), 1))
        if not words:
            problem = f"{data.title}: {self.name} finds no word to keep. Lower -M, or give it text that has a class."
            if not fitted.output_header.attributes:
                raise DataError(problem)
            warn(problem)
        return FirstBatch(fitted, fitted.under_output_header(fitted.with_words(data, counts)))

    def _unchanged(self, data: Dataset) -> FirstBatch:
        warn(
            f"{data.title}: {self.name} is given no string attribute, so it changes nothing. "
            f"If a column holds text, name it with {control('--string')}."
        )
        fitted = Passthrough(self, data.header())
        return FirstBatch(fitted, fitted.convert(data))

    def _with_range(self, data: Dataset, columns: list[int]) -> "StringToWordVector":
        """Once it is fitted, Weka's range names just the attributes that it converts."""
        listed = sorted(set(range(len(data.attributes))) - set(columns)) if self.invert else columns
        return self.with_settings({"attributes": [index + 1 for index in listed]})

    def _dictionary(self, data: Dataset, counted: TokenCounts) -> tuple[tuple[str, ...], Floats]:
        """The words in order, and the rarity of each. Only the groups that keep a word count its documents."""
        tokens, allowed = counted.tokens, self._allowed(counted.tokens)
        documents, words, rows = np.zeros(len(tokens)), [], 0
        for group in self._groups(data, counted.counts):
            kept = self._common(np.bincount(group.indices, group.data, len(tokens)) * allowed)
            words += _in_java_order([tokens[at] for at in kept[documents[kept] == 0].tolist()])
            documents[kept] += np.bincount(group.indices, minlength=len(tokens))[kept]
            rows += group.shape[0]
        if not self.use_idf:
            return tuple(words), np.ones(len(words))
        return tuple(words), _logs(rows / documents[[counted.columns[word] for word in words]])

    def _allowed(self, tokens: list[str]) -> Any:
        if not self.stop_words:
            return True
        stop_words = read_stop_words(self.stop_words)
        return np.array([not is_stop_word(token, stop_words) for token in tokens], bool)

    def _groups(self, data: Dataset, counts: Matrix) -> Iterator[Matrix]:
        if self.ignore_class or data.class_index is None or not data.class_attribute.is_nominal:
            yield counts
        else:
            yield from (counts[np.flatnonzero(data.classes == label)] for label in np.unique(data.labelled().classes))

    def _common(self, occurrences: Floats) -> Indices:
        present = occurrences[occurrences > 0]
        bar = np.partition(present, -self.max_features)[-self.max_features] if len(present) >= self.max_features else 1
        return np.flatnonzero(occurrences >= max(bar, self.min_count))


def _in_java_order(words: list[str]) -> list[str]:
    return sorted(
        words, key=None if "".join(words).isascii() else lambda word: word.encode("utf-16-be", "surrogatepass")
    )


def _logs(values: Floats) -> Floats:
    """Java's logarithms of an array that has few different values."""
    distinct, places = np.unique(values, return_inverse=True)
    return np.array([exact_log(value) for value in distinct.tolist()], np.float64)[places]


def _lengths(values: Matrix) -> Floats:
    rows = np.repeat(np.arange(values.shape[0]), np.diff(values.indptr))
    return np.sqrt(np.bincount(rows, values.data * values.data, values.shape[0]))


@dataclass(frozen=True, eq=False, repr=False)
class WordVectors(FittedFilter):
    options: StringToWordVector
    #: The string attributes that are converted.
    columns: Indices
    words: tuple[str, ...]
    #: [word]: its inverse document frequency, if the options use that.
    rarities: Floats
    #: The mean length of the first batch's documents, if lengths are normalized.
    mean_length: float

    @cached_property
    def _kept(self) -> list[int]:
        return np.setdiff1d(np.arange(len(self.header.attributes)), self.columns).tolist()

    @cached_property
    def _word_attributes(self) -> tuple[Attribute, ...]:
        """A word that is another attribute's name, such as `class`, gets underscores until its own is unique."""
        names = [self.options.prefix + word for word in self.words]
        others = {self.header.attributes[index].name for index in self._kept}
        taken = others.union(names)
        for place in [place for place, name in enumerate(names) if name in others]:
            while names[place] in taken:
                names[place] += "_"
            taken.add(names[place])
        return tuple(map(_word_attribute, names))

    def _convert(self, data: Dataset) -> Dataset:
        if data is self.header:  # Every fold asks for its header, which needs no sparse matrices.
            kept = data.select(self._kept)
            return replace(kept, attributes=kept.attributes + self._word_attributes).header()
        counted = count_tokens(data, self.columns.tolist(), self.options.tokenizer, self.options.lowercase)
        return self.with_words(data, counted.of_words(self.words))

    def weighted(self, counts: Matrix) -> Matrix:
        """The words' values before any scaling of the documents."""
        options, values = self.options, counts.copy()
        if not options.counts:
            values.data[:] = 1
        if options.sublinear_tf:
            values.data = _logs(values.data + 1)
        if options.use_idf:
            values.data *= self.rarities[values.indices]
            values.eliminate_zeros()
        return values

    def with_words(self, data: Dataset, counts: Matrix) -> Dataset:
        """The attributes that are not converted, then the words."""
        from scipy.sparse import csr_array, hstack

        values, kept = self.weighted(counts), data.select(self._kept)
        if self.options.norm != "none":
            values.data = values.data * self.mean_length / np.repeat(_lengths(values), np.diff(values.indptr))
        joined = hstack([csr_array(kept.values), values], format="csr")
        if joined.nnz < 2**31:  # libsvm takes only 32-bit indices
            joined.indices, joined.indptr = joined.indices.astype(np.int32), joined.indptr.astype(np.int32)
        attributes = kept.attributes + self._word_attributes
        return replace(kept, attributes=attributes, values=joined, sparse_rows=np.ones(len(data), bool))

    def validate(self) -> None:
        super().validate()
        require(self.columns.ndim == 1 and self.columns.size, "no attribute is converted")
        require_within(self.columns, 0, len(self.header.attributes) - 1, "converted attributes")
        require(all(self.header.attributes[at].kind == "string" for at in self.columns), "an attribute is no string")
        require(len(set(self.words)) == len(self.words), "a word is listed twice")
        require_finite(self.rarities, (len(self.words),), "rarities of the words")
        require(0 <= self.mean_length < np.inf, "the mean length of the documents is out of range")
