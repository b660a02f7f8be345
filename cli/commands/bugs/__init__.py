"""Reproducing a bug."""
