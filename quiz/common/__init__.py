"""What every app may use. It knows of none of them."""
