"""A camera referee for UNO Dice and UNO Dare."""
