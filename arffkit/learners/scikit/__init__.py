"""Classifiers from scikit-learn, used as they are."""
