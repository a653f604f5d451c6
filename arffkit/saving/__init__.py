"""Fitted things as data, and the model file that holds one."""
