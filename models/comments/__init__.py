"""What students wrote: pros, cons and advice, answers, and what may be quoted."""
