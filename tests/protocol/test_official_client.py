import asyncio
import json
import re
import subprocess
from pathlib import Path

import pytest

from tests.samples import ROOT, SAMPLES, SRD, needs_srd


async def node(*arguments):
    command = ["node", *map(str, arguments)]
    done = await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True, cwd=ROOT, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize(("file", "count"), [(SAMPLES / "monsters.json", 7), pytest.param(SRD, 533, marks=needs_srd)])
async def test_each_monsters_attack_gets_the_verdict_that_its_die_calls_for(fight, service, file, count):
    script = Path(__file__).with_name("official_client.mjs")
    printed = await node(script, service.url, service.host_token, service.token("Edward"), fight.id("Edward"), file)
    rolls = [json.loads(line) for line in printed.splitlines()]
    assert len(rolls) == count
    for bonus, face, result in rolls:
        assert result == {1: "critical_hit", 20: "critical_miss"}.get(face, "miss" if face + 7 >= 11 + bonus else "hit")


async def test_the_client_in_the_docs_runs(service):
    [source] = re.findall(r"```js\n(.*?)```", (ROOT / "docs/protocol.md").read_text(encoding="utf-8"), re.DOTALL)
    service.dice.script(11)
    link = f"{service.url}/#token={service.host_token}"
    assert await node("--input-type=module", "--eval", source, "client.mjs", link) == "18 against 15: miss\n"
