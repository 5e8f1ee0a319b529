"""Discord, Slack and the terminal, and what they share."""
