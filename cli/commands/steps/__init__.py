"""Playing a step at a time."""
