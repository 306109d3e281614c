"""Runs rulings: who goes next, what is journalled, and what is sent. It does no I/O of its own."""
