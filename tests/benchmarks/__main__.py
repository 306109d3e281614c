"""Runs the benchmarks: `python -m tests.benchmarks [--scenes DIR] [NAME ...]`. They need the bench group."""

import argparse
import importlib
import os
import platform

SERVER_BENCHMARKS = ["latency", "memory", "tables", "neighbours", "growth"]
NAMES = ["routes", *SERVER_BENCHMARKS, "browser"]


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("--scenes", metavar="DIR", help="a folder of scenes exported from Foundry")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(NAMES)}; by default all")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(NAMES):
        parser.error(f"there is no benchmark named {', '.join(sorted(unknown))}")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in arguments.names or NAMES:
        print(f"\n== {name}", flush=True)
        if name == "routes":
            options = ["--scenes", arguments.scenes] if arguments.scenes else []
            importlib.import_module("tests.benchmarks.routes").main(options)
        elif name == "browser":
            importlib.import_module("tests.benchmarks.browser").main()
        else:
            importlib.import_module(f"tests.benchmarks.server_{name}").main()


main()
