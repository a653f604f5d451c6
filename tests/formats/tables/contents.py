"""A dataset as plain Python values, for comparing."""

import math

from arffkit.dataset.columns import columns_of


def contents(data):
    """Each column's values by name: floats, texts, and None for missing."""

    def plain(column, value):
        if math.isnan(value):
            return None
        return value if column.attribute.is_number else (column.attribute.labels or column.objects)[int(value)]

    return {column.attribute.name: [plain(column, x) for x in column.values.tolist()] for column in columns_of(data)}


def kinds(data):
    return [attribute.kind for attribute in data.attributes]
