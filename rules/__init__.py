"""The game's rules. The names here are public; the modules of this package are internal."""

from rules.sources import CardFile, starter_pool

__all__ = ["CardFile", "starter_pool"]
