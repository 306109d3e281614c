"""The server in a terminal: its banner, its running account, and its stop."""

import asyncio
import gc
import signal
import ssl
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from wildbond.cli.terminal import complain, plain
from wildbond.install import version
from wildbond.net.server import Server, running

# While a thread loads a large map, the other tables wait this long for the interpreter at each system call.
SWITCH_SECONDS = 0.0005


def run_server(data_dir: Path, host: str, port: int, tls: ssl.SSLContext | None) -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    # The collector holds up every table, so it is spared the modules, which are never freed.
    gc.freeze()
    # A click in a Windows console holds up whatever prints to it, which must not be the server's own thread.
    with ThreadPoolExecutor(max_workers=1) as printer:
        asyncio.run(_serve(data_dir, host, port, tls, printer))
        printer.submit(print, "Wildbond has stopped.", flush=True)


async def _serve(
    data_dir: Path, host: str, port: int, tls: ssl.SSLContext | None, printer: ThreadPoolExecutor
) -> None:
    def report(text: str) -> None:
        printer.submit(print, time.strftime("%H:%M:%S"), plain(text), flush=True)

    stop = _stop_on_signals()
    asyncio.get_running_loop().set_exception_handler(_unless_reset)
    async with running(data_dir, host, port, tls=tls, reporter=report) as server:
        if warning := warning_for(server):
            printer.submit(complain, warning)
        printer.submit(print, _banner(server, data_dir), flush=True)
        await stop.wait()


def _unless_reset(loop: asyncio.AbstractEventLoop, context: dict[str, object]) -> None:
    """On Windows, asyncio can print a traceback when a browser drops its connection."""
    if not isinstance(context.get("exception"), ConnectionResetError):
        loop.default_exception_handler(context)


def _stop_on_signals() -> asyncio.Event:
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()

    def on_signal(number: int, _frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)  # A second Ctrl-C does not wait.
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop.set)

    # Windows has no `loop.add_signal_handler`, and only Windows has SIGBREAK.
    for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), on_signal)
    return stop


def warning_for(server: Server) -> str:
    if server.local_only or server.secure:
        return ""
    return (
        "Warning: other computers can connect, and nothing is encrypted. Anyone who can watch the network "
        "can read the pairing code.\nUnless you trust the network, add --cert and --key."
    )


def _banner(server: Server, data_dir: Path) -> str:
    lines = [
        f"Wildbond {version()} is running.",
        "",
        f"  Address:       {server.url}",
        f"  Pairing code:  {server.code}",
        f"  Module:        {server.http_url}/module.json",
        f"  Data folder:   {data_dir}",
        "",
        "In Foundry, paste this pairing link into Wildbond's settings:",
        "",
        f"  {server.url}/#{server.code}",
        "",
    ]
    if not server.local_only:
        lines.append("On another computer, put this computer's name or address in the link.")
    return "\n".join([*lines, "Leave this window open while you play. Ctrl-C stops the server.", ""])
