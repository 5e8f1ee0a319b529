"""Source readers, the two databases and their queries."""
