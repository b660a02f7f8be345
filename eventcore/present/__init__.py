"""Games as people see them. `canvas` and `svg` are public; see docs/python-api.md."""
