from decimal import ROUND_HALF_UP, Decimal, localcontext

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arffkit.arithmetic.generator import JavaRandom, shuffle
from arffkit.arithmetic.logarithm import apply_quick_xlogx, exact_log, fill_xlogx, quick_xlogx
from arffkit.arithmetic.numbers import aligned_text, decimal_text, fixed_text, java_text
from arffkit.arithmetic.quicksort import weka_argsort
from arffkit.runtime.compiler import compiling


@pytest.mark.parametrize(
    ("seed", "drawn"), [(1, [-1155869325, 8, 6]), (42, [-1170105035, 3, 10]), (-7, [1155869324, 7, 10])]
)
def test_generator_is_javas(seed, drawn):
    random = JavaRandom(seed)
    assert [random.next_int(), random.next_below(10), random.next_below(16)] == drawn


@pytest.mark.usefixtures("both_ways")
def test_a_long_shuffle_is_the_same_as_on_a_list():
    compiled, plain, rows = JavaRandom(5), JavaRandom(5), list(range(20_000))
    shuffle(plain.state, rows)
    assert compiled.shuffled(np.arange(20_000)).tolist() == rows
    assert compiled.state == plain.state


@pytest.mark.parametrize(
    ("number", "decimals", "text"),
    [
        (0.03125, 4, "0.0313"),
        (1.005, 2, "1"),
        (-1e-9, 4, "-0"),
        (5e-7, 6, "0.000001"),
        (2.5, 0, "3"),
        (1e22, 2, "1" + "0" * 22),
    ],
)
def test_decimal_text(number, decimals, text):
    assert decimal_text(number, decimals) == text


@given(st.floats(0.01, 1e7) | st.integers(1, 10**6).map(lambda whole: whole / 128), st.integers(1, 6))
def test_decimal_text_rounds_the_exact_value_away_from_zero(number, decimals):
    assert Decimal(decimal_text(number, decimals)) == Decimal(number).quantize(Decimal(10) ** -decimals, ROUND_HALF_UP)


def test_other_number_texts():
    assert [java_text(x) for x in (50.0, 5e-4, 1.25e7, np.float32(0.1))] == ["50.0", "5.0E-4", "1.25E7", "0.1"]
    assert [fixed_text(x, 3) for x in (0.0625, 1.0005, -1e-9)] == ["0.063", "1.001", "-0.000"]
    assert [aligned_text(x, 8, 2) for x in (3, 0.5, 1e7)] == ["    3   ", "    0.5 ", "10000000"]


@given(st.floats(1e-12, 1e12))
def test_logarithms(x):
    with localcontext(prec=40):
        true = float(Decimal(x).ln())
    assert exact_log(x) == true
    assert abs(quick_xlogx(x) - x * true) <= 1e-12 * x
    values = np.array([x, 0.0, -1e-17])
    expected = [*map(quick_xlogx, values.tolist())]
    apply_quick_xlogx(values)
    assert values.tolist() == expected
    assert values[1:] == pytest.approx([0, 0], abs=1e-14)


@pytest.mark.usefixtures("both_ways")
def test_a_kernel_gets_the_same_logarithms():
    table = np.empty(5_000)
    fill_xlogx(table)
    assert table.tolist() == [0, *(whole * exact_log(whole) for whole in range(1, len(table)))]


def textbook_sort(keys, order, left, right):
    def arrange(a, b):
        if keys[order[a]] > keys[order[b]]:
            order[a], order[b] = order[b], order[a]

    middle = (left + right) // 2
    for pair in [(left, middle), (left, right), (middle, right)] if right > left else []:
        arrange(*pair)
    if right - left < 3:
        return
    order[middle], order[right - 1] = order[right - 1], order[middle]
    pivot, up, down = keys[order[right - 1]], left, right - 1
    while True:
        up = next(place for place in range(up + 1, right) if keys[order[place]] >= pivot)
        down = next(place for place in range(down - 1, left - 1, -1) if keys[order[place]] <= pivot)
        if up >= down:
            break
        order[up], order[down] = order[down], order[up]
    order[up], order[right - 1] = order[right - 1], order[up]
    textbook_sort(keys, order, left, up - 1)
    textbook_sort(keys, order, up + 1, right)


@pytest.mark.parametrize("mode", ["never", "always"])
@given(st.lists(st.integers(0, 6), max_size=80))
def test_quicksort_leaves_ties_as_the_textbook_one_does(mode, keys):
    order = list(range(len(keys)))
    textbook_sort(keys, order, 0, len(keys) - 1)
    with compiling(mode):
        assert weka_argsort(np.array(keys, float)).tolist() == order


@pytest.mark.parametrize("levels", [1, 7, 60, 900])
def test_quicksort_leaves_long_runs_of_ties_as_the_textbook_one_does(levels):
    keys, order = np.random.default_rng(levels).integers(0, levels, 2_500).tolist(), list(range(2_500))
    textbook_sort(keys, order, 0, len(keys) - 1)
    assert weka_argsort(np.array(keys, float)).tolist() == order
