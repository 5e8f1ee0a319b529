"""Commands that anyone may use."""
