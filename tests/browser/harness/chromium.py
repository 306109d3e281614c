"""Finds a Chromium, Chrome or Edge that is already on the machine."""

import os
import shutil
from pathlib import Path

HOW_TO_GET_ONE = (
    "the browser tests need Chromium, Chrome or Edge: install one, or set WILDBOND_BROWSER to its path"
)
COMMANDS = (
    # First, as it draws no browser window and so needs far less processor time for each page.
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "microsoft-edge",
    "msedge",
)
ON_WINDOWS = ("Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe")
ON_MACOS = ("Google Chrome", "Chromium", "Microsoft Edge")
INSECURE_HOST = "foundry.test"
ARGUMENTS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--no-proxy-server",
    # A name for loopback that the browser does not trust, as it would not a LAN address.
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1",
    # Each page loads some 200 scripts, and each would otherwise cross into a process of its own.
    "--enable-features=NetworkServiceInProcess2",
]


def find_browser():
    if chosen := os.environ.get("WILDBOND_BROWSER"):
        return chosen
    roots = filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")))
    places = [
        *filter(None, map(shutil.which, COMMANDS)),
        *(f"{root}/{program}" for root in roots for program in ON_WINDOWS),
        *(f"/Applications/{name}.app/Contents/MacOS/{name}" for name in ON_MACOS),
    ]
    return next((place for place in places if Path(place).is_file()), None)
