"""The one finder behind /gems and /recommend: from words and options to the courses that pass."""
