"""What a terminal shows, and the prompt that people play at."""
