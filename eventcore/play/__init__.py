"""A match: which game, who plays it, and making its moves."""
