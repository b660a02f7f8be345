"""Running and analysing many games."""
