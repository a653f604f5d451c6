"""The evaluators, which give a merit to an attribute or to a subset."""
