"""Tournaments: the file that describes one, its pairings, and running it into a folder."""
