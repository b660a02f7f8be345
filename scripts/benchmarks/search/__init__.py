"""How well the bots play and advise. Each module with a `run` is a group of its own."""
