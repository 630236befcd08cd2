#!/usr/bin/env python3
"""Opens a page in headless Chromium, and prints the text that its scripts leave in it."""
import html
import os
import re
import sys
import tempfile
from pathlib import Path

from measure import succeed

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--window-size=1280,900", "--dump-dom"]


def text_of(page: Path, fragment: str = "", waits: bool = True) -> str:
    """With `waits`, what the scripts have begun may finish, but the page's clock is not the real one."""
    with tempfile.TemporaryDirectory() as home:
        flags = [*FLAGS, f"--user-data-dir={home}"]
        flags += ["--virtual-time-budget=10000"] if waits else []
        flags += ["--no-sandbox"] if os.geteuid() == 0 else []  # It does not start as root otherwise.
        run = succeed(["chromium-headless-shell", *flags, page.absolute().as_uri() + fragment], environment={"HOME": home})
    return html.unescape(re.sub(r"<[^>]*>", "", run.output.decode())).strip()


if __name__ == "__main__":
    print(text_of(Path(sys.argv[1]), *sys.argv[2:3]))
