"""The game as people and other programs see it."""
