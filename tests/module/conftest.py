import pytest

from companion.foundry import install_module
from tests.foundry_host import worlds
from tests.module.foundry import Foundry


@pytest.fixture
async def foundry(browser, service, tmp_path):
    (tmp_path / "Data").mkdir()
    opened = Foundry(browser, service, install_module(tmp_path).parent)
    yield opened
    await opened.close()
    assert opened.errors == []


@pytest.fixture(params=[5, 6], ids=["dnd5e 5 on Foundry 13", "dnd5e 6 on Foundry 14"])
def world(request):
    return worlds.dnd5e(request.param)
