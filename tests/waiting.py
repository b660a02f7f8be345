import time


def wait_until(is_ready, seconds=90):
    """Returns the first true answer. The limit only ends a test that would otherwise hang."""
    deadline = time.monotonic() + seconds
    while not (answer := is_ready()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(0.005)
    return answer
