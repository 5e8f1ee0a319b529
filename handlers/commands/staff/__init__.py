"""Commands for a channel's staff, and the menu of a tagged message."""
