"""Which courses meet a student's conditions, and which of those they can take."""
