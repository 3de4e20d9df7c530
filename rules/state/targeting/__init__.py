"""Whether one object is a legal target. What an effect applies to turns on it (CR 608.2b)."""
