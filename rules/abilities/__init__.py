"""What a card says, as typed values. They know of neither the words nor a position."""
