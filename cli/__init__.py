"""The `eventcore` command. Nothing here is public but the commands and their output."""

import gc

# Looking for cycles among the modules as they are imported is much of a short command.
gc.set_threshold(50_000)
