"""Summons (S)."""
