"""Which abilities have triggered, and on what (CR 603)."""
