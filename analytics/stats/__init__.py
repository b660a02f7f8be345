"""Questions about games, and their answers with intervals."""
