"""Have a Chrome, Edge or Chromium on this machine print a page."""

from __future__ import annotations

import html
import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

_COMMANDS = (
    *("google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "microsoft-edge"),
    *("microsoft-edge-stable", "chrome", "msedge"),
)
_ON_A_MAC = ("Google Chrome", "Microsoft Edge", "Chromium")
_ON_WINDOWS = ("Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe")
_WINDOWS_FOLDERS = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
_SECONDS = 180


class NoPdf(Exception):
    """In words for the user."""


class Printed(NamedTuple):
    pdf: bytes
    crowded: list[str]
    """What had to be set smaller than is good to read."""


def find_browser() -> str | None:
    places = [
        *_COMMANDS,
        *(f"/Applications/{name}.app/Contents/MacOS/{name}" for name in _ON_A_MAC),
        *(f"{os.environ[f]}/{p}" for f in _WINDOWS_FOLDERS if f in os.environ for p in _ON_WINDOWS),
    ]
    return next(filter(None, map(shutil.which, places)), None)


def printed(page: str, browser: str) -> Printed:
    # Ubuntu's packaged Chromium sees no other program's temporary folder, and no hidden one.
    beside = Path.home() if "/snap/" in browser else None
    with tempfile.TemporaryDirectory(dir=beside, ignore_cleanup_errors=True) as folder:
        source, pdf = Path(folder, "page.html"), Path(folder, "page.pdf")
        source.write_text(page, "utf-8")
        words = [browser, "--headless", f"--user-data-dir={folder}/profile", "--no-first-run"]
        words += ["--disable-background-networking", "--no-pdf-header-footer"]
        # It refuses to start as root otherwise, as in a container.
        words += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
        words += [f"--print-to-pdf={pdf}", "--dump-dom", source.as_uri()]
        try:
            done = subprocess.run(words, capture_output=True, timeout=_SECONDS, check=False)
        except (OSError, subprocess.TimeoutExpired) as error:
            raise NoPdf(
                f"{browser} did not print it: {getattr(error, 'strerror', 'it took too long')}."
            ) from None
        drawn = re.search(rb'<body[^>]* data-crowded="(.*?)"', done.stdout)
        if not (drawn and pdf.is_file()):
            raise NoPdf(f"{browser} did not print it. It may be too old.")
        return Printed(pdf.read_bytes(), json.loads(html.unescape(drawn[1].decode())))
