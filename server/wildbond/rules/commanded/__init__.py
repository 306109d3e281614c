"""Commanded companions (C)."""
