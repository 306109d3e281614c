"""`wildbond serve` and `wildbond pair`."""

from pathlib import Path
from typing import Annotated

import typer

from wildbond.cli.terminal import DataDir, data_folder
from wildbond.install import SetupError
from wildbond.net import DEFAULT_HOST, DEFAULT_PORT

Host = Annotated[str, typer.Option(help="The address to listen on. 0.0.0.0 lets other computers connect.")]
Port = Annotated[int, typer.Option(min=0, max=65535, metavar="NUMBER", help="The port to listen on.")]
Cert = Annotated[
    Path | None,
    typer.Option(exists=True, dir_okay=False, show_default=False, help="A PEM certificate, for wss://."),
]
Key = Annotated[
    Path | None,
    typer.Option(exists=True, dir_okay=False, show_default=False, help="The certificate's private key."),
]


def serve(
    host: Host = DEFAULT_HOST,
    port: Port = DEFAULT_PORT,
    data_dir: DataDir = None,
    cert: Cert = None,
    key: Key = None,
) -> None:
    """Run the rules server until Ctrl-C."""
    from wildbond.cli.foreground import run_server
    from wildbond.net.server import tls_context

    if key and not cert:
        raise SetupError("--key needs --cert too.")
    run_server(data_folder(data_dir), host, port, tls_context(cert, key) if cert else None)


def pair(
    new: Annotated[bool, typer.Option("--new", help="Replace the code, even while the server runs.")] = False,
    data_dir: DataDir = None,
) -> None:
    """Print the pairing code, or replace it."""
    from wildbond.net import pairing

    folder = data_folder(data_dir)
    print(f"Pairing code: {pairing.replace_code(folder) if new else pairing.kept_code(folder)}")
    if new:
        print("The old code no longer works. Each GM enters this one in the module's settings.")
