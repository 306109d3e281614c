"""Run inside Pyodide: compiles every module that the worker imports as it starts."""

import importlib
import sys

importlib.import_module("wildbond.embedded.connection")
LOADED = [getattr(module, "__spec__", None) for module in sys.modules.values()]


def main() -> None:
    import marshal
    import site
    from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash
    from pathlib import Path
    from zipfile import ZipFile

    def bytecode(source: bytes, path: str, *, checked: bool) -> bytes:
        """PEP 552's format. Python passes over a checked file whose source has changed."""
        flags = (0b11 if checked else 0b01).to_bytes(4, "little")
        code = compile(source, path, "exec", dont_inherit=True)
        return MAGIC_NUMBER + flags + source_hash(source) + marshal.dumps(code)

    library = next(entry for entry in sys.path if entry.endswith(".zip"))
    packages = site.getsitepackages()[0]
    paths = sorted({spec.origin for spec in LOADED if spec and spec.origin and spec.origin.endswith(".py")})
    with (
        ZipFile(library) as sources,
        ZipFile("standard-bytecode.zip", "w") as standard,
        ZipFile("other-bytecode.zip", "w") as other,
    ):
        for path in paths:
            if path.startswith(library):
                name = path.removeprefix(f"{library}/")
                standard.writestr(f"{name}c", bytecode(sources.read(name), path, checked=False))
            else:
                name = cache_from_source(path).removeprefix(f"{packages}/")
                other.writestr(name, bytecode(Path(path).read_bytes(), path, checked=True))


main()
