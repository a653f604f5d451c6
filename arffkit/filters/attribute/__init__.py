"""Filters that change attributes, and map every later batch as they did the first."""
