"""Seven seats that play rounds as fast as they can. They read no message, so they cost both servers the same."""

import asyncio
import json
import secrets
import time

from tests.client import Client, open_socket
from tests.fight import d20

PLAYERS = 5
_EVENT_WRAPPING = len('42["event",""]')


async def set_up(gm):
    """Five players, a screen and a goblin. Returns the seats' tokens, the GM's first, and an attack on each player."""
    sheet = d20(15, attacks=[{"name": "Scimitar", "bonus": 4, "damage": "1d6+2 slashing"}])
    [goblin] = (await gm.do("add_figures", name="Goblin", sheet=sheet))["figures"]
    seats, attacks = ["gm", "screen"], []
    for number in range(PLAYERS):
        seats.append((await gm.do("add_seat", name=f"Player {number}"))["seat"])
        [figure] = (await gm.do("add_figures", name=f"Hero {number}", sheet=d20(15), owner=seats[-1]))["figures"]
        parties = {"attacker": {"figure": goblin}, "defender": {"figure": figure}}
        attacks.append({**parties, "weapon": "Scimitar", "terms": {"type": "defense"}})
    return [(await gm.do("get_link", seat=seat))["token"] for seat in seats], attacks


class Seat(Client):
    events = 0

    @classmethod
    async def join(cls, http, url, token):
        seat = cls(await open_socket(http, url))
        await seat.socket.send_str("40" + json.dumps({"token": token, "versions": [1]}))
        await seat.until(lambda: seat.frames)
        return seat

    def receive(self, frame):
        if frame.startswith("43"):
            super().receive(frame)
        elif frame.startswith("42"):
            self.events, self.last_size = self.events + 1, len(frame) - _EVENT_WRAPPING
        self.frames = [frame]

    async def command(self, label, kind, **fields):
        request = {"type": kind, "id": f"{label}.{secrets.token_hex(12)}", **fields}
        reply = await self.emit(json.dumps(["command", request]))
        assert isinstance(reply, str) or reply["type"] == "done", reply
        return reply


class Table:
    def __init__(self, tokens, attacks, last_id=0):
        self.tokens, self.attacks, self.last_id = tokens, attacks, last_id

    async def join(self, http, url):
        self.seats = [await Seat.join(http, url, token) for token in self.tokens]
        await asyncio.sleep(0.05)
        return self

    async def leave(self):
        await asyncio.gather(*(seat.close() for seat in self.seats))

    def _round(self, label):
        """The declaration, and each player's answer."""
        attacks = self.attacks * 2 if label == "volley" else self.attacks[:1]
        numbers = range(self.last_id + 1, self.last_id + 1 + len(attacks))
        self.last_id = numbers[-1]
        owed = [[{"attack": number, "revision": 0} for number in numbers[place::PLAYERS]] for place in range(PLAYERS)]
        return attacks, [(seat, throws) for seat, throws in zip(self.seats[2:], owed, strict=True) if throws]

    async def play(self, label):
        """Milliseconds from the declaration until all seven seats have every outcome."""
        (attacks, answers), seen = self._round(label), {seat: seat.events for seat in self.seats}

        async def answer(seat, throws):
            await seat.until(lambda: seat.events > seen[seat])
            await seat.command(label, "answer", throws=throws)

        start = time.perf_counter()
        await asyncio.gather(
            self.seats[0].command(label, "declare", attacks=attacks), *(answer(*each) for each in answers)
        )
        for seat in self.seats:
            await seat.until(lambda seat=seat: seat.events > seen[seat] + len(answers))
        return (time.perf_counter() - start) * 1000

    async def plan(self, label, database):
        """Plays a round slowly, noting by sender what each command stores and sends, for the floor to copy."""
        attacks, answers = self._round(label)
        commands = [(self.seats[0], "declare", {"attacks": attacks})]
        steps = {}
        for sender, kind, fields in commands + [(seat, "answer", {"throws": throws}) for seat, throws in answers]:
            reply = await sender.command(label, kind, **fields)
            await asyncio.gather(*(seat.sync() for seat in self.seats))
            query = "SELECT length(body) FROM attacks WHERE id = ?"
            steps[self.tokens[self.seats.index(sender)]] = {
                "rows": [database.execute(query, (number,)).fetchone()[0] for number in reply["attacks"]],
                "reply": len(json.dumps(reply, separators=(",", ":"))),
                "events": {token: seat.last_size for token, seat in zip(self.tokens, self.seats, strict=True)},
            }
        return steps
