"""Sitting down to a game: the prompt, the menu, the screen and the loop that joins them."""
