"""Writes dist/module.zip and dist/module.json, with the runtime that runs the rules in the browser."""

import argparse
import sys
from pathlib import Path
from urllib.parse import urlsplit

from tools.runtime import BuildError, build_runtime
from wildbond.install import module

DIST = Path(__file__).parents[1] / "dist"
MAX_BYTES = 10_000_000


def base_url(text: str) -> str:
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.netloc or parts.query or parts.fragment:
        raise argparse.ArgumentTypeError(
            f"{text} is not a folder's address, such as https://example.org/wildbond"
        )
    return text.removesuffix("/module.json").rstrip("/")


def main() -> None:
    parser = argparse.ArgumentParser(prog="npm run package --", description=__doc__)
    parser.add_argument("--url", metavar="BASE", type=base_url, help="where the two files will be served")
    url = parser.parse_args().url
    try:
        build_runtime(module.RUNTIME_DIR)
    except BuildError as error:
        sys.exit(str(error))
    archive = module.archive(url)
    if len(archive) > MAX_BYTES:
        sys.exit(f"The zip would have {len(archive):,} bytes, which is over the limit of {MAX_BYTES:,}.")
    DIST.mkdir(exist_ok=True)
    (DIST / "module.zip").write_bytes(archive)
    (DIST / "module.json").write_bytes(module.manifest(url))
    print(f"Wrote dist/module.zip ({len(archive) / 1e6:.1f} MB) and dist/module.json.")
    if url:
        print(f"Once both are uploaded, Foundry's Install Module takes {url}/module.json")


if __name__ == "__main__":
    main()
