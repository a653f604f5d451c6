"""Weka's filters: schemes that turn one dataset into another."""
