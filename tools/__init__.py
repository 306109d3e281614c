"""What builds the released module."""
