"""What a catalog says: filters, prerequisites, eligibility and topics."""
