"""Reading and writing logs. docs/log-format.md says what survives which fault."""
