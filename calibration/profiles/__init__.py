"""What is saved about one set of pieces and its table."""
