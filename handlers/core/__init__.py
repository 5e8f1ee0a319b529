"""What every command is made of, and how a request reaches it."""
