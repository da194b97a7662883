"""Knowing an owner's dice or cards again from a few examples, by nearest neighbours."""
