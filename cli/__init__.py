"""The `eventcore` command. Nothing here is public but the commands and their output."""

import gc
import os

# Looking for cycles among the modules as they are imported is much of a short command.
gc.set_threshold(50_000)
# NumPy's and SciPy's idle threads would each keep a core busy, which DuckDB or the other needs.
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
