"""`eventcore serve`: the same live games, in a browser. Only that command imports this."""
