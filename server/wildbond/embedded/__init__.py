"""The rules in a GM's browser: what the module's worker calls in place of a server."""
