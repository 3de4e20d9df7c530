"""Whether a spell may be cast, a land played or an ability activated, and at what cost."""
