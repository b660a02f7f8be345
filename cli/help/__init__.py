"""`--help` and usage errors, in the current language.

Commands declare their help in English, as plain strings. It is translated here as it is shown,
from a catalogue of its own, so that a command which shows none pays nothing for it.
"""
