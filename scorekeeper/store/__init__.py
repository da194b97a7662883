"""Games, settings and evidence pictures, kept in SQLite."""

from scorekeeper.store.database import StoreError
from scorekeeper.store.evidence import Evidence, Picture
from scorekeeper.store.games import Journal, Listed, Saved, Store

__all__ = ["Evidence", "Journal", "Listed", "Picture", "Saved", "Store", "StoreError"]
