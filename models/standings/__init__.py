"""Rankings and distributions, worked out ahead so that no reply scans the campus."""
