"""Generated documents for the tests of text."""

import numpy as np

from arffkit import Attribute, Dataset
from arffkit.arithmetic.generator import JavaRandom

_WORDS = "the a of and The wine Wine oak dry sweet 5% année ΟΔΟΣ 赤 😀 ﬁne it's cork-taint red white tart fig pear Zest"
_GAPS = (" ", " ", " ", ", ", ".\n", "  ", "\t", "! ")


def tasting_notes(rows=80, seed=1, weighted=False):
    """A title, a class, a price and a note. Each class favours some words. There are gaps, and an unused label."""
    random, words = JavaRandom(seed), _WORDS.split()

    def text(style, length):
        places = (min(random.next_below(24), random.next_below(24)) for _ in range(length))
        return "".join(words[(at + 7 * style) % 24] + _GAPS[random.next_below(8)] for at in places)

    styles = [random.next_below(3) for _ in range(rows)]
    titles, notes = ([text(style, random.next_below(most)) for style in styles] for most in (4, 14))
    prices = [random.next_below(4) for _ in styles]
    values = np.column_stack([np.arange(rows), styles, prices, np.arange(rows)]).astype(float)
    values[5::17, 1] = values[3::11, 0] = np.nan
    attributes = (
        Attribute("title", "string"),
        Attribute("style", "nominal", ("still", "sparkling", "fortified", "mulled")),
        Attribute("price"),
        Attribute("note", "string"),
    )
    weights = np.array([0.5 + random.next_below(8) / 4 if weighted else 1.0 for _ in styles])
    return Dataset("notes", attributes, values, weights, {0: titles, 3: notes}, class_index=1)
