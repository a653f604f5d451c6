"""Attribute selection: evaluators and searches, with the classifier and the filters that are built on them."""
