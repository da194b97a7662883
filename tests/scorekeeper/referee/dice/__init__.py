"""The referee of UNO Dice."""
