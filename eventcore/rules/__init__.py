"""What a game is: its moves, events, state, chance and settings."""
