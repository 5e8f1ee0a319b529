"""What the models of text share. The tokeniser is in db.schema.keys."""
