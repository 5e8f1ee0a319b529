"""Which courses to suggest, and the stars that a student would give them."""
