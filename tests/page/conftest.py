import pytest

from tests.page.pages import Pages


@pytest.fixture
async def pages(service, browser):
    opened = Pages(browser, service)
    yield opened
    assert opened.errors == []
