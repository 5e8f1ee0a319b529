"""The serving process: its threads, its workers, and what it does unprompted."""
