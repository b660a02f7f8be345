"""The parts of `swiss` and `schedule`: pure functions, which read and write nothing."""
