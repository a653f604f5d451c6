"""Sweeps and comparisons: many evaluations on the same folds, on threads or on a cluster."""
