"""Choosing sections so that no two meet at once."""
