"""G3: undo, running a ruling again, and corrections."""
