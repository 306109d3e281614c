"""The websocket server: who gets in, which tab leads, and what is served over HTTP."""

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 30017
