"""Logistic regression, with the optimiser that Weka uses for it."""
