"""The rules that all kinds of creature share."""
