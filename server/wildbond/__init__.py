"""The Wildbond rules server."""
