"""Getting Wildbond onto a machine: its version and folders, the Foundry module, and the launcher."""

from functools import cache
from pathlib import Path


class SetupError(Exception):
    """Something that the user has to put right. The message says what, and how."""


@cache
def version() -> str:
    """The one number that the server and the module share."""
    from importlib import metadata

    return metadata.version("wildbond")


def default_data_dir() -> Path:
    import platformdirs

    return platformdirs.user_data_path("wildbond", appauthor=False)
