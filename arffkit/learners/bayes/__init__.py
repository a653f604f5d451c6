"""Learners that rest on Bayes' theorem."""
