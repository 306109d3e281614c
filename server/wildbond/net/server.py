"""Starting and stopping the server."""

import asyncio
import errno
import ipaddress
import logging
import socket
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from websockets.asyncio.server import serve

from wildbond.install import SetupError
from wildbond.net import DEFAULT_HOST
from wildbond.net.hub import Hub, Reporter
from wildbond.net.limits import Limits
from wildbond.net.pages import answer_http

CLOSE_SECONDS = 1

# The library's debug log would hold every frame, and with them the pairing code.
_NO_LOG = logging.Logger("wildbond.sockets", logging.CRITICAL + 1)


@dataclass(frozen=True)
class Server:
    hub: Hub
    host: str
    port: int
    secure: bool
    local_only: bool

    @property
    def code(self) -> str:
        return self.hub.code

    @property
    def url(self) -> str:
        return self._address("ws")

    @property
    def http_url(self) -> str:
        return self._address("http")

    def _address(self, scheme: str) -> str:
        # "Every interface" is not an address that a browser can connect to.
        host = {"": DEFAULT_HOST, "0.0.0.0": DEFAULT_HOST, "::": "::1"}.get(self.host, self.host)
        return f"{scheme}{'s' if self.secure else ''}://{f'[{host}]' if ':' in host else host}:{self.port}"


def tls_context(cert: Path, key: Path | None) -> ssl.SSLContext:
    """With no `key`, the certificate's file holds it too."""

    def no_passphrase() -> str:
        raise SetupError(f"The key in {key or cert} has a passphrase. Wildbond needs a key without one.")

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(cert, key, no_passphrase)
    except OSError as error:
        raise SetupError(
            f"--cert and --key must be a certificate and its own private key, as PEM files: {error}"
        ) from None
    return context


def _cannot_listen(error: OSError | UnicodeError, host: str, port: int) -> SetupError:
    number = getattr(error, "errno", None)
    if number == errno.EADDRINUSE:
        return SetupError(
            f"Port {port} is already in use. If Wildbond is running in another window, use that one.\n"
            "Otherwise choose another port with --port."
        )
    if number in (errno.EADDRNOTAVAIL, None) or isinstance(error, socket.gaierror):
        return SetupError(f"{host} is not an address of this computer. Check --host, or leave it out.")
    return SetupError(f"Port {port} cannot be used ({error}). Choose another with --port.")


@asynccontextmanager
async def running(
    data_dir: Path,
    host: str = DEFAULT_HOST,
    port: int = 0,
    *,
    tls: ssl.SSLContext | None = None,
    limits: Limits | None = None,
    reporter: Reporter | None = None,
) -> AsyncIterator[Server]:
    """A listening server. Port 0 picks a free one. `reporter` is given lines that may hold users' text."""
    limits = limits or Limits()
    try:
        # The port is claimed first, so that a second start by mistake does not touch the data folder.
        sockets = await serve(
            lambda connection: hub.serve_connection(connection),
            host,
            port,
            ssl=tls,
            process_request=answer_http,
            compression=None,
            server_header=None,
            open_timeout=limits.hello_seconds,
            ping_interval=limits.ping_seconds,
            ping_timeout=limits.pong_seconds,
            close_timeout=CLOSE_SECONDS,
            max_size=limits.unpaired_frame_bytes,
            logger=_NO_LOG,
        )
    except (OSError, UnicodeError) as error:
        raise _cannot_listen(error, host, port) from None
    async with sockets:
        hub = Hub(data_dir, limits, reporter)
        bound = [listener.getsockname() for listener in sockets.sockets]
        local_only = all(ipaddress.ip_address(address[0]).is_loopback for address in bound)
        heartbeat = asyncio.create_task(hub.run_heartbeat())
        try:
            yield Server(hub, host, bound[0][1], tls is not None, local_only)
        finally:
            heartbeat.cancel()
            sockets.close()
            try:
                await sockets.wait_closed()
            finally:
                hub.close()
