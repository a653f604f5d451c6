"""Turning text into numbers."""
