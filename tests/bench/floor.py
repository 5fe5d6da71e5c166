"""A bare python-socketio server with no logic. It makes the commits and sends the messages that its plan lists."""

import asyncio
import itertools
import json
import socket
import sqlite3
import sys
from pathlib import Path

import socketio
from aiohttp import web


async def main():
    folder = Path(sys.argv[sys.argv.index("--data-dir") + 1])
    plan = json.loads((folder / "plan.json").read_text())
    database = sqlite3.connect(folder / "floor.db", isolation_level=None)
    database.executescript("""
        PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
        CREATE TABLE attacks (id INTEGER PRIMARY KEY, body BLOB);
        CREATE TABLE receipts (id TEXT PRIMARY KEY, body BLOB);
    """)
    io, seats, numbers = socketio.AsyncServer(async_mode="aiohttp", async_handlers=False), {}, itertools.count()

    @io.event
    async def connect(sid, environ, auth):
        seats[sid] = auth["token"]

    @io.event
    async def command(sid, request):
        step = plan[request["id"].partition(".")[0]][seats[sid]]
        database.execute("BEGIN IMMEDIATE")
        database.executemany(
            "INSERT INTO attacks VALUES (?, ?)", [(next(numbers), bytes(size)) for size in step["rows"]]
        )
        database.execute("INSERT INTO receipts VALUES (?, ?)", (request["id"], bytes(step["reply"])))
        database.execute("COMMIT")
        for listener, seat in seats.items():
            # A string is the cheapest message of a given size.
            await io.emit("event", "x" * step["events"][seat], to=listener)
        return "x" * step["reply"]

    app = web.Application()
    io.attach(app)
    runner, listening = web.AppRunner(app, access_log=None), socket.create_server(("127.0.0.1", 0))
    await runner.setup()
    await web.SockSite(runner, listening).start()
    print(f"http://127.0.0.1:{listening.getsockname()[1]}/#token=none", flush=True)
    await asyncio.Event().wait()


asyncio.run(main())
