"""Wildbond without Foundry: a headless table, and the scenario files that are played on it."""
