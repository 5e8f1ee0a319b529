"""A student's courses for one term: saved, fitted into a week, and shown."""
