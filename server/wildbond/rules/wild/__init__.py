"""Wild companions (W)."""
