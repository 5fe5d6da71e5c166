"""The real process, killed at random moments under load."""

import asyncio
import itertools
import json
import random
from contextlib import suppress

import aiohttp
import pytest

from tests.client import Client, throws
from tests.fight import d20, tft
from tests.process import serving


class Witness:
    """Remembers every command sent, every reply, and every die that any seat was shown."""

    def __init__(self):
        self.sent, self.replies, self.dice, self.numbers = {}, {}, {}, itertools.count()

    async def send(self, client, kind, **fields):
        name = f"c{next(self.numbers)}"
        self.sent[name] = (client.seat, kind, fields)
        self.replies[name] = await client.do(kind, id=name, **fields)

    def note_dice(self, attacks):
        for attack in attacks:
            if attack["state"] == "resolved":
                assert self.dice.setdefault(attack["id"], attack["dice"]) == attack["dice"]

    async def repeat_all(self, clients):
        """What was acknowledged must give the same reply. What was not is carried out now, or was before."""
        for name, (seat, kind, fields) in self.sent.items():
            reply = await clients[seat].do(kind, id=name, **fields)
            assert self.replies.setdefault(name, reply) == reply
        self.sent.clear()


async def set_up(gm):
    await gm.do("edit_table", rules={"deadline_seconds": 0})
    tokens, figures = [], []
    for name, sheet in (("Ann", d20(15)), ("Bo", tft()), ("Cy", tft())):
        seat = (await gm.do("add_seat", name=name))["seat"]
        figures += [{"figure": (await gm.do("add_figures", name=name, sheet=sheet, owner=seat))["figures"][0]}]
        tokens += [(await gm.do("get_link", seat=seat))["token"]]
    defense = {
        "attacker": {"name": "Orc"},
        "defender": figures[0],
        "terms": {"type": "defense", "bonus": 4},
        "damage": "2d6",
    }
    return tokens, [defense, defense, {"attacker": figures[1], "defender": figures[2], "terms": {"type": "split"}}]


async def attack_forever(witness, gm, volley):
    while True:
        await gm.until(lambda: len(gm.prompts) < 2)
        await witness.send(gm, "declare", attacks=volley)


async def answer_forever(witness, player):
    while True:
        await player.until(lambda: player.asks)
        await witness.send(player, "answer", throws=throws(player.asks))


@pytest.mark.timeout(1800)
async def test_no_acknowledged_command_is_lost_and_no_die_is_thrown_twice(tmp_path, long_run):
    chance, witness, tokens, kills = random.Random(6), Witness(), None, 200 if long_run else 6
    async with aiohttp.ClientSession() as http:
        for life in range(kills + 1):
            async with serving(tmp_path) as process:
                gm = await Client.connect(http, process.url, process.token)
                if tokens is None:
                    tokens, volley = await set_up(gm)
                players = [await Client.connect(http, process.url, token) for token in tokens]
                await witness.repeat_all({client.seat: client for client in (gm, *players)})
                await asyncio.gather(*(player.sync() for player in players))
                if life == kills:
                    export = await http.get(
                        f"{process.url}/export/json", headers={"Authorization": f"Bearer {process.token}"}
                    )
                    log = (await export.json())["attacks"]
                else:
                    load = [
                        attack_forever(witness, gm, volley),
                        *(answer_forever(witness, player) for player in players),
                    ]
                    playing = asyncio.gather(*load, return_exceptions=True)
                    await asyncio.sleep(chance.uniform(0.01, 0.25))
                    process.kill()
                    assert [error for error in await playing if not isinstance(error, ConnectionError)] == []
            for client in (gm, *players):
                with suppress(ConnectionError):
                    await client.close()
            witness.note_dice(
                attack
                for frame in gm.frames
                if frame[:2] == "42"
                for attack in json.loads(frame[2:])[1].get("attacks", [])
            )

    witness.note_dice(log)
    named = [number for reply in witness.replies.values() for number in reply["attacks"]]
    assert len(log) > kills
    assert witness.dice.keys() == {attack["id"] for attack in log if attack["state"] == "resolved"}
    # Each attack is named once by its declaration, and once more for each side whose dice are in.
    sides = {attack["id"]: 1 + (attack["terms"]["type"] == "split") - len(attack["waiting_for"]) for attack in log}
    assert sorted(named) == [number for number, count in sides.items() for _ in range(1 + count)]
