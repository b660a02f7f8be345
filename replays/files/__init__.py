"""Reading and writing logs. docs/fault-model.md says what survives which fault."""
