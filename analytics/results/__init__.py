"""How games ended, and the standings that follow."""
