"""One command a module, named after it. Each parses, calls and prints."""
