"""A tournament at a terminal: its progress, where it stands, and the desk that takes results."""
