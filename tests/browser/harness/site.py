"""Serves the stand-in's page and the module's folder, unchanged."""

import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import ClassVar

ROOT = Path(__file__).parents[3]
FOLDERS = {"/standin/": ROOT / "tests" / "standin", "/modules/wildbond/": ROOT / "foundry-module"}
#: Foundry and dnd5e ship these pictures; one of ours stands in for all.
ART = ("/icons/", "/systems/dnd5e/")


class _Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    # Windows' registry can give scripts a type that browsers refuse.
    extensions_map: ClassVar = {".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css"}

    def translate_path(self, path):
        if path.startswith("/game?"):
            path = "/standin/index.html"
        elif path.startswith(ART):
            path = "/standin/styles/art.svg"
        prefix = next((prefix for prefix in FOLDERS if path.startswith(prefix)), "/standin/")
        self.directory = str(FOLDERS[prefix])
        return super().translate_path(path.removeprefix(prefix))

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=86400")
        super().end_headers()

    def log_message(self, *_):
        pass


class Site(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def handle_error(self, *_):
        """A page that closes in mid-download is no error; any other failure shows in the page."""
