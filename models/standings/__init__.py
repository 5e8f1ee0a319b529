"""Rankings and distributions of classes."""
