"""Computing answers.db: the driver, and one module for each group of stages."""
