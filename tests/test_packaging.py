"""Installed outside the checkout, Standfast still has its page and its module."""

import shutil
import subprocess
import sys
import sysconfig
from types import SimpleNamespace

import aiohttp
import pytest
from playwright.async_api import expect

from tests.client import Client
from tests.foundry_host import worlds
from tests.module.foundry import Foundry, attack, rows
from tests.page.pages import Pages, outcome, press, type_dice
from tests.process import serving, standfast
from tests.samples import ROOT


def run(*command, cwd=None):
    subprocess.run([str(part) for part in command], cwd=cwd, check=True)


def repository_of_the_work_tree(folder):
    """So that work which is not yet committed is tested too."""
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".git", ".venv*", "node_modules", ".*_cache"))
    identity = ("-c", "user.name=Standfast", "-c", "user.email=", "-c", "commit.gpgsign=false")
    for words in (("init", "-q"), ("add", "."), (*identity, "commit", "-qm", "Snapshot")):
        run("git", *words, cwd=folder)
    return folder


def installed(source, folder):
    environment = folder / "environment"
    if source == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "--wheel-dir", folder, ROOT)
        [package] = folder.glob("*.whl")
    else:
        package = f"git+{repository_of_the_work_tree(folder / 'repository').as_uri()}"
    run(sys.executable, "-m", "venv", "--without-pip", environment)
    scripts = sysconfig.get_path("scripts", "venv", {"base": environment})
    run(sys.executable, "-m", "pip", "--python", environment, "install", "-q", package)
    return (shutil.which("standfast", path=scripts),)


@pytest.mark.timeout(900)
@pytest.mark.parametrize("source", ["wheel", "git URL"])
async def test_an_installed_copy_runs_the_main_job_on_the_page_and_in_foundry(source, browser, tmp_path):
    command = installed(source, tmp_path)
    async with serving(tmp_path / "data", command=command, cwd=tmp_path) as process, aiohttp.ClientSession() as http:
        host = await Client.connect(http, process.url, process.token)
        seats = {"Edward": host.seat_named("Edward")["id"], "bridge": "bridge"}
        tokens = {name: (await host.do("get_link", seat=seat))["token"] for name, seat in seats.items()}
        service = SimpleNamespace(url=process.url, page_url=process.url, host_token=process.token, token=tokens.get)

        pages = Pages(browser, service)
        gm, edward = await pages.gm(), await pages.phone("Edward")
        await press(gm, "Goblin: Scimitar +4", "Edward", "Send")
        await type_dice(edward, 11)
        await expect(outcome(gm, 1)).to_contain_text("18 against 15Dodged")

        (tmp_path / "Data").mkdir()
        assert standfast("module", "install", "--foundry-data", tmp_path, command=command, cwd=tmp_path).returncode == 0
        foundry = Foundry(browser, service, tmp_path / "Data/modules")
        try:
            gm, ann = await foundry.table(worlds.dnd5e(5), "ann")
            await attack(gm, "edward")
            await type_dice(ann, 11)
            await expect(rows(gm)).to_contain_text("18 against 15Dodged")
        finally:
            await foundry.close()
        await host.close()
    assert pages.errors + foundry.errors == []
