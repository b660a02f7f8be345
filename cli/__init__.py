"""The `eventcore` command. Nothing here is public but the commands and their output."""
