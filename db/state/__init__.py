"""state.db: what people did in chat. One module of queries for each topic."""
