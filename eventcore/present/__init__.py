"""Games as people see them. docs/python-api.md says which of these modules are public."""
