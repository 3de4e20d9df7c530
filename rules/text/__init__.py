"""The grammar: card text in, typed values out. Nothing here knows about a position."""
