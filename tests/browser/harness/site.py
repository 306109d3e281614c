"""Serves the stand-in's page and the module's folder, unchanged."""

import threading
from collections import deque
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).parents[3]
MODULE_PATH = "/modules/wildbond/"
#: Foundry and dnd5e ship these pictures; one of ours stands in for all.
ART = ("/icons/", "/systems/dnd5e/")
# Windows' registry can give scripts a type that browsers refuse.
TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css", ".wasm": "application/wasm"}


class _Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    @property
    def extensions_map(self):
        return self.server.types

    def send_head(self):
        site = self.server
        site.requested.append(self.path)
        if self.path.endswith(site.missing):
            return self.send_error(404)
        if site.module_host and MODULE_PATH in self.path:
            self.send_response(302)
            self.send_header("Location", site.module_host.url + self.path.removeprefix(site.prefix))
            self.send_header("Content-Length", "0")
            return self.end_headers()
        return super().send_head()

    def translate_path(self, path):
        site = self.server
        if path.startswith(f"{site.prefix}/game?"):
            path = "/standin/index.html"
        elif path.removeprefix(site.prefix).startswith(ART):
            path = "/standin/styles/art.svg"
        folders = {"/standin/": ROOT / "tests" / "standin", site.prefix + MODULE_PATH: site.module}
        start = next((start for start in folders if path.startswith(start)), "/standin/")
        self.directory = str(folders[start])
        return super().translate_path(path.removeprefix(start))

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=86400")
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def log_message(self, *_):
        pass


class Site(ThreadingHTTPServer):
    """By default it serves the checkout's module, whose manifest says that it has no runtime."""

    request_queue_size = 128

    def __init__(self, module=ROOT / "foundry-module", *, host="127.0.0.1", prefix="", tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.module, self.prefix, self.types = module, prefix, dict(TYPES)
        #: The endings of the paths that it does not have.
        self.missing = ()
        #: Another site, to which it sends every request for the module's files.
        self.module_host = None
        self.requested = deque(maxlen=5000)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        self.origin = f"http{'s' if tls else ''}://{host}:{self.server_port}"
        self.url = self.origin + prefix
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def handle_error(self, *_):
        """A page that closes in mid-download is no error; any other failure shows in the page."""
