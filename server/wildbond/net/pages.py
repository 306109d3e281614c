"""The few things served over plain HTTP. They need no pairing, so none says anything of any table."""

import asyncio
import re
from http import HTTPStatus

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from wildbond.install import module

TEXT = "text/plain; charset=utf-8"
FRONT_PAGE = b"""The Wildbond server is running.

To install the module, give Foundry's Install Module this address followed by /module.json.
To pair, paste the link from the server's window into the module's settings.
"""

_HOST = re.compile(r"([\w.-]+|\[[0-9A-Fa-f:.]+\])(:\d{1,5})?", re.ASCII)


def _response(status: HTTPStatus, body: bytes, content_type: str = TEXT) -> Response:
    headers = {
        "Content-Type": content_type,
        "Content-Length": str(len(body)),
        "Connection": "close",
        "Cache-Control": "no-store",
        # The module asks for /health from Foundry's page, to tell a stopped server from a blocked socket.
        "Access-Control-Allow-Origin": "*",
    }
    return Response(status.value, status.phrase, Headers(headers), body)


def _address_asked_for(connection: ServerConnection, request: Request) -> str | None:
    """The server as the client names it, which is the only name known to work from where it is."""
    host = ",".join(request.headers.get_all("Host"))
    proxied = "https" in request.headers.get_all("X-Forwarded-Proto")
    secure = proxied or connection.transport.get_extra_info("ssl_object") is not None
    return f"{'https' if secure else 'http'}://{host}" if _HOST.fullmatch(host) else None


async def answer_http(connection: ServerConnection, request: Request) -> Response | None:
    """A page, or None for a websocket, which is accepted on any path."""
    if any(value.lower() == "websocket" for value in request.headers.get_all("Upgrade")):
        return None
    path = request.path.partition("?")[0]
    if path == "/health":
        return _response(HTTPStatus.OK, b"OK\n")
    if path == "/":
        return _response(HTTPStatus.OK, FRONT_PAGE)
    if path not in ("/module.json", "/module.zip"):
        return _response(HTTPStatus.NOT_FOUND, b"There is no such page.\n")
    address = _address_asked_for(connection, request)
    if address is None:
        return _response(HTTPStatus.BAD_REQUEST, b"The request needs one valid Host header.\n")
    if path == "/module.json":
        return _response(HTTPStatus.OK, module.manifest(address), "application/json")
    return _response(HTTPStatus.OK, await asyncio.to_thread(module.archive, address), "application/zip")
