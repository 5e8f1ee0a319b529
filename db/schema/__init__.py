"""What the tables hold."""
