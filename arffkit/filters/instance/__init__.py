"""Filters that add, drop, reorder or weigh rows."""
