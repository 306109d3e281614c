"""`wildbond install-module` and `wildbond launcher`."""

from pathlib import Path
from typing import Annotated

import typer

from wildbond.cli.hosting import Cert, Host, Key, Port
from wildbond.cli.terminal import DataDir, data_folder
from wildbond.install import SetupError, version
from wildbond.net import DEFAULT_HOST, DEFAULT_PORT


def install_module(
    folder: Annotated[
        Path | None,
        typer.Argument(
            metavar="[DIR]",
            show_default=False,
            help="Foundry's user data folder, the one that holds Data, if it is not in the usual place.",
        ),
    ] = None,
    zip_file: Annotated[
        Path | None,
        typer.Option(
            "--zip", dir_okay=False, show_default=False, help="Write a zip for a hosted Foundry instead."
        ),
    ] = None,
) -> None:
    """Install or upgrade the Foundry module."""
    from wildbond.install import module

    if zip_file and folder:
        raise SetupError("Give either a folder or --zip, not both.")
    if zip_file:
        zip_file.expanduser().write_bytes(module.archive())
        print(f"Wrote the Wildbond {version()} module to {zip_file}.")
        print("Upload it to your host, or unpack it there into Data/modules/wildbond.")
    else:
        target, replaced = module.install(module.find_user_data(folder))
        print(f"Installed the Wildbond {version()} module in {target}.")
        if replaced:
            print(f"It replaces version {replaced}. Restart Foundry to load it.")
        else:
            print("Restart Foundry, open your world, and turn on Wildbond under Manage Modules.")
    if not module.has_runtime():
        print("This copy cannot run the rules in the browser, so it needs the server: wildbond serve")


def launcher(
    folder: Annotated[
        Path | None,
        typer.Argument(
            metavar="[DIR]", file_okay=False, show_default=False, help="Where to put it, if not the desktop."
        ),
    ] = None,
    host: Host = DEFAULT_HOST,
    port: Port = DEFAULT_PORT,
    data_dir: DataDir = None,
    cert: Cert = None,
    key: Key = None,
) -> None:
    """Make a file to double-click that starts the server, with these options."""
    import platformdirs

    from wildbond.install.launcher import write_launcher

    chosen = {
        "--host": host if host != DEFAULT_HOST else None,
        "--port": port if port != DEFAULT_PORT else None,
        "--data-dir": data_dir and data_folder(data_dir),
        "--cert": cert and cert.absolute(),
        "--key": key and key.absolute(),
    }
    options = [word for name, value in chosen.items() if value is not None for word in (name, str(value))]
    path = write_launcher(folder.expanduser() if folder else platformdirs.user_desktop_path(), options)
    print(f"Made {path}. Double-click it to start the server.")
    if path.suffix == ".desktop":
        print('The first time, your desktop may want a right-click and "Allow Launching".')
