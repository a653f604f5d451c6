"""Any dataset, for the property tests."""

import math

import numpy as np
from hypothesis import strategies as st
from scipy.sparse import csr_array

from arffkit import Attribute, Dataset

_AWKWARD = "?,'\"%{}\\ \t\n\r\x00\x1e\x85\u2028\ufeff@u0a1é日😀"
texts = st.one_of(st.text(_AWKWARD, max_size=5), st.text(max_size=4), st.sampled_from(["?", "@data", "\\u00e9", "NaN"]))
numbers = st.one_of(st.floats(allow_nan=False), st.integers(-3, 3).map(float), st.floats(-1e17, 1e17))
_PATTERNS = ["yyyy-MM-dd'T'HH:mm:ss", "d MMM yyyy", "yyyy-MM-dd HH:mm:ss.SSS"]
_dates = st.one_of(st.integers(-(10**14), 10**15), st.integers(-9999, 9999).map(lambda days: days * 86_400_000))


@st.composite
def headers(draw, depth=0):
    def attribute(name):
        kind = draw(st.sampled_from(["numeric", "nominal", "string", "date", "relational"][: 5 if depth < 2 else 4]))
        if kind == "nominal":
            return Attribute(name, kind, tuple(draw(st.lists(texts, max_size=3, unique=True))))
        if kind == "date":
            return Attribute(name, kind, date_format=draw(st.sampled_from(_PATTERNS)))
        if kind == "relational":
            return Attribute(name, kind, inner=draw(headers(depth + 1)))
        return Attribute(name, kind, weight=draw(st.sampled_from([1.0, 0.5])))

    return tuple(map(attribute, draw(st.lists(texts, min_size=1, max_size=2 if depth else 5, unique=True))))


@st.composite
def datasets(draw, attributes=None):
    count = draw(st.integers(0, 2 if attributes else 5))
    attributes = attributes or draw(headers())
    objects, columns = {}, []
    for column, attribute in enumerate(attributes):
        if attribute.kind in ("string", "relational"):
            objects[column] = draw(st.lists(datasets(attribute.inner) if attribute.inner else texts, max_size=2))
        indices = st.sampled_from([math.nan, *range(len(objects.get(column, attribute.labels)))])
        known = {"numeric": numbers, "date": _dates}.get(attribute.kind, indices)
        columns.append(draw(st.lists(known | st.just(math.nan), min_size=count, max_size=count)))
    values = np.array(columns, float).T
    return Dataset(
        draw(texts),
        attributes,
        csr_array(values) if draw(st.booleans()) else values,
        np.array(draw(st.lists(st.just(1.0) | numbers, min_size=count, max_size=count)), float),
        objects,
        description=draw(texts).replace("\r", ""),
        sparse_rows=draw(
            st.none() | st.lists(st.booleans(), min_size=count, max_size=count).map(lambda x: np.array(x, bool))
        ),
    )
