"""How many stars: from a student and a course, or from a comment."""
