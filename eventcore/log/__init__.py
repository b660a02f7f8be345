"""A game as recorded: records, their hashes, and the moves that stand."""
