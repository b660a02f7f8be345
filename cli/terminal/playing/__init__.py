"""Playing at a terminal: the prompt, the menu, the screen and the loop that joins them."""
