"""The built-in games. Each folder here names its class `GAME`, and is registered by that alone."""
