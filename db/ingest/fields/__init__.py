"""What several formats share. Each module has some columns, and reads them together."""
