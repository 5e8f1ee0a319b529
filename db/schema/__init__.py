"""Every table and kind of record, declared once, and the vocabulary that all layers share."""
