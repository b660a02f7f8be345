"""Advice for people: hints during a game, and a review after it."""
