"""The built-in bots. Each module here names its class `BOT`, and is registered by that alone."""
