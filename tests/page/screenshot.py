"""`python -m tests.page.screenshot` takes the README's picture again: the real console, beside a real phone."""

import asyncio
import base64
import tempfile
from pathlib import Path

from playwright.async_api import async_playwright

from tests import chromium
from tests.fight import Fight
from tests.harness import Harness
from tests.page.pages import Pages
from tests.page.staging import stage_fight
from tests.samples import ROOT

FRAME = """
<style>img { height: 700px; border-radius: 14px; box-shadow: 0 2px 12px #0006 }</style>
<body style="display: flex; gap: 20px; margin: 16px">
"""


async def main(folder):
    service = Harness(folder)
    await service.start()
    async with async_playwright() as playwright:
        pages = Pages(await chromium.launch(playwright), service)
        await stage_fight(Fight(service, await service.connect()))
        views = [await pages.gm(), await pages.phone("Edward", color_scheme="dark")]
        pictures = [base64.b64encode(await view.screenshot()).decode() for view in views]
        both = await pages.browser.new_page(viewport={"width": 1532, "height": 732})
        await both.set_content(FRAME + "".join(f'<img src="data:image/png;base64,{data}">' for data in pictures))
        await both.screenshot(path=ROOT / "docs/images/table.png", omit_background=True)
    await service.close()


with tempfile.TemporaryDirectory() as scratch:
    asyncio.run(main(Path(scratch)))
