"""Sizes past which a file is refused."""

MOST_LINE_BYTES = 64 * 2**20
MOST_ATTRIBUTES = 1_000_000
MOST_NESTING = 10
