"""The `.mtgr` game record. `judge` is public; the modules of this package are internal."""

from records.requests import judge

__all__ = ["judge"]
