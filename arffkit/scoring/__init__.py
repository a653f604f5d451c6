"""Weka's figures for a set of predictions. The forest needs them too, for its out-of-bag estimate."""
