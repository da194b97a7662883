"""Fits vision to one table: the camera check, the play area, taught faces and the saved profile."""
