"""Scenarios: fights written in TOML, and played at the headless table."""
