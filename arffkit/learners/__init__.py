"""The classifiers: immutable options that fit a model to a Dataset."""
