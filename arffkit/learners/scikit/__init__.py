"""Classifiers and regressors from scikit-learn, used as they are."""
