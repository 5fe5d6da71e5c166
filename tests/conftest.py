import logging

import pytest
from playwright.async_api import async_playwright

from tests import chromium
from tests.fight import Fight
from tests.harness import Harness


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="Run the fault and fuzz tests at length.")


@pytest.fixture(scope="session")
def long_run(request):
    return request.config.getoption("--long")


@pytest.fixture
async def browser():
    async with async_playwright() as playwright:
        launched = await chromium.launch(playwright)
        yield launched
        await launched.close()


@pytest.fixture
async def service(tmp_path, caplog):
    harness = Harness(tmp_path / "data")
    await harness.start()
    yield harness
    await harness.close()
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []


@pytest.fixture
async def fight(service):
    return Fight(service, await service.connect())
