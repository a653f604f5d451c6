"""Learners that keep the training rows, and do their work when they predict."""
