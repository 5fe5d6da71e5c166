"""Finds and launches the browser that the tests drive."""

import os
import shutil

# Browsers withhold several APIs from plain-http pages, but not from 127.0.0.1, so pages are tested under a name.
PLAIN_HTTP_HOST = "table.test"


def installed_browser():
    """A Chromium that is already on this computer, or None to use Playwright's own."""
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("STANDFAST_BROWSER") or next(filter(None, map(shutil.which, names)), None)


async def launch(playwright):
    return await playwright.chromium.launch(
        executable_path=installed_browser(),
        args=["--host-resolver-rules=MAP *.test 127.0.0.1", "--disable-quic", "--no-proxy-server"],
    )
