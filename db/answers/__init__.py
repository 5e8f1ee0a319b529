"""answers.db: everything computed. One module of read-only queries for each topic."""
