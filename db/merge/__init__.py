"""Records from every source, reconciled into one set of tidy tables."""
