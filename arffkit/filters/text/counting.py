"""Counting the tokens of each row. A column's strings are tokenized once, whatever the fold and the dictionary."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import count, repeat
from typing import NamedTuple

import numpy as np

from arffkit.dataset.coding import codes_of
from arffkit.dataset.dataset import Dataset, Matrix
from arffkit.dataset.free_text import SharedStrings
from arffkit.filters.text.tokenizers import Tokenizer
from arffkit.runtime.progress import tracked
from arffkit.saving.records import Indices


class TokenCounts(NamedTuple):
    #: The tokens, and the column of each.
    tokens: list[str]
    columns: Mapping[str, int]
    #: [document, token], as a CSR array.
    counts: Matrix

    def of_words(self, words: Sequence[str]) -> Matrix:
        """[document, word], for these words alone."""
        found = np.fromiter(map(self.columns.get, words, repeat(-1)), np.intp, len(words))
        places = np.full(len(self.tokens), -1)
        places[found[found >= 0]] = np.flatnonzero(found >= 0)
        return _with_columns_moved(self.counts, places, len(words))


def count_tokens(data: Dataset, columns: Sequence[int], tokenizer: Tokenizer, lowercase: bool) -> TokenCounts:
    """A row's document is its strings in all these columns."""
    first, *others = (_count_column(data, column, tokenizer, lowercase) for column in columns)
    if not others:
        return first
    tokens = list(dict.fromkeys(token for part in (first, *others) for token in part.tokens))
    counts = sum((part.of_words(tokens) for part in others), first.of_words(tokens))
    return TokenCounts(tokens, dict(zip(tokens, count())), counts)


def _count_column(data: Dataset, column: int, tokenizer: Tokenizer, lowercase: bool) -> TokenCounts:
    """The code of a missing string is -1, which finds the empty text that is put last."""
    strings, codes = data.objects.get(column, ()), codes_of(data.column(column))
    if isinstance(strings, SharedStrings):
        if (tokenizer, lowercase) not in strings.derived:
            strings.derived[tokenizer, lowercase] = _count_texts([*strings, ""], tokenizer, lowercase)
        counted = strings.derived[tokenizer, lowercase]
    else:
        used, codes = np.unique(codes, return_inverse=True)
        counted = _count_texts([strings[code] if code >= 0 else "" for code in used.tolist()], tokenizer, lowercase)
    return counted._replace(counts=counted.counts[codes])


def _count_texts(texts: Sequence[str], tokenizer: Tokenizer, lowercase: bool) -> TokenCounts:
    from scipy.sparse import csr_array

    split, columns = tokenizer.splitter(), defaultdict[str, int](count().__next__)
    found, ends = list[int](), [0]
    for text in tracked(texts, "Tokenizing", len(texts)):
        tokens = map(str.lower, split(text)) if lowercase else split(text)
        found.extend(map(columns.__getitem__, tokens))
        ends.append(len(found))
    entries = np.ones(len(found)), np.fromiter(found, np.intp, len(found)), ends
    by_token = csr_array(entries, (len(texts), len(columns))).tocsc()
    by_token.sum_duplicates()  # Turning the matrix has sorted it in one pass, which brings repeats together.
    return TokenCounts(list(columns), dict(columns), by_token.tocsr())


def _with_columns_moved(matrix: Matrix, places: Indices, width: int) -> Matrix:
    """Each column at its new place, or dropped if that is -1. A row's entries are in ascending order of column."""
    from scipy.sparse import csr_array

    moved = places[matrix.indices]
    kept = np.flatnonzero(moved >= 0)
    result = csr_array((matrix.data[kept], moved[kept], kept.searchsorted(matrix.indptr)), (matrix.shape[0], width))
    return result.tocsc().tocsr()
