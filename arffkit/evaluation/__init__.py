"""Test modes, metrics and experiments."""
