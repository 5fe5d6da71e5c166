import pytest
from playwright.async_api import async_playwright

from tests import chromium


@pytest.fixture
async def browser():
    async with async_playwright() as playwright:
        launched = await chromium.launch(playwright)
        yield launched
        await launched.close()
