"""Runs the benchmarks: `python -m tests.benchmarks [--scenes DIR] [NAME ...]`. They need the bench group."""

import argparse
import os
import platform
import time
from pathlib import Path
from pkgutil import resolve_name

BENCHMARKS = {
    "routes": "routes:generated_maps",
    "real-maps": "routes:real_maps",
    "sizes": "routes:sizes",
    "bodies": "routes:bodies_and_grids",
    "sealed": "routes:sealed_off",
    "play": "routes:whole_play",
    "changes": "changes:main",
    "latency": "server_latency:main",
    "memory": "server_memory:main",
    "tables": "server_tables:main",
    "neighbours": "server_neighbours:main",
    "growth": "server_growth:main",
    "browser": "browser:against_the_server",
    "journal": "browser:long_journal",
    "log": "browser_log:main",
    "script": "browser_script:main",
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument(
        "--scenes", type=Path, metavar="DIR", help="scenes exported from Foundry, for real-maps"
    )
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help=f"any of {', '.join(BENCHMARKS)}; by default all"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark named {', '.join(sorted(unknown))}")
    if "real-maps" in arguments.names and not arguments.scenes:
        parser.error("real-maps needs --scenes")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print("| Work | Measured | Figure | Target | |")
    for name in arguments.names or BENCHMARKS:
        began = time.monotonic()
        benchmark = resolve_name(f"tests.benchmarks.{BENCHMARKS[name]}")
        print(f"\n== {name}", flush=True)
        if name != "real-maps":
            benchmark()
        elif arguments.scenes:
            benchmark(arguments.scenes)
        print(f"({time.monotonic() - began:.0f} s)", flush=True)


main()
