"""Log files. What `__all__` lists is public; see docs/python-api.md."""

from replays.files.reader import DamagedLog, read_log, read_logs
from replays.files.writer import LogFile, NotSaved, write_log

__all__ = ["DamagedLog", "LogFile", "NotSaved", "read_log", "read_logs", "write_log"]
