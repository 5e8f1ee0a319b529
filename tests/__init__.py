import bot  # noqa: F401  It sets environment variables that NumPy reads when imported.
