"""Options, components and bots' settings, as users write them."""
