"""A small fictional campus, generated afresh."""
