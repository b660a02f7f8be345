"""The rulebook as code. `rules.py` is the place to start."""
