import pytest

from arffkit.arithmetic.generator import JavaRandom
from arffkit.arithmetic.rounds import draw_rounds


@pytest.mark.parametrize(("bound", "doubles"), [(1, 0), (4, 2), (5, 300), (2**30 + 1, 1)])
def test_the_draws_are_those_made_one_by_one(bound, doubles):
    """The last bound has half of its draws rejected."""
    single, bulk = JavaRandom(3), JavaRandom(3)
    expected = [(single.next_below(bound), [single.next_double() for _ in range(doubles)]) for _ in range(200)]
    wholes, fractions = draw_rounds(bulk, 200, bound, doubles)
    assert list(zip(wholes.tolist(), fractions.tolist(), strict=True)) == expected
    assert bulk.state == single.state
