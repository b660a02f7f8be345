"""The tools that take one game apart: verify, reproduce, shrink, fork and compare."""
