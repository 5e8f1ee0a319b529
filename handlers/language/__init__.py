"""What was typed: courses and people, intents, and conditions."""
