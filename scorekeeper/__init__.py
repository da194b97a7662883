"""Faces, rules, records, the referee and the store. No pixels, and only the standard library."""
