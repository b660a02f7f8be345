"""Tournaments, which are event-sourced as games are.

`decide` turns one of the `requests` into `events`, which `state.evolve` folds. Both are pure, and
ask the `formats` who meets whom. The `runner` alone writes, into the `folder`.
"""
