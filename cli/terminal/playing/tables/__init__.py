"""Where a game is: in a log here, at a server, or in a replay. None of them prints anything."""
