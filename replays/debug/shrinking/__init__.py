"""The parts of `replays.debug.shrink`."""
