"""Charts: what one shows, and how it is drawn."""
