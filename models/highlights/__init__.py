"""Pros, cons, advice and word clouds, drawn from what students wrote."""
