"""The players that are programs: their protocol, search, and programs in other languages."""
