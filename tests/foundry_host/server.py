"""The host's server: one world's documents, its users' presence, and the module channel."""

import json
import ssl
from pathlib import Path

import socketio
import trustme
from aiohttp import web

from tests.samples import ROOT

PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Stand-in host</title>
<link rel="stylesheet" href="/host/host.css"><body class="theme-dark">
<nav id="controls"></nav><aside id="players"></aside><ol id="notifications"></ol><ol id="chat"></ol>
<script src="/socket.io.js"></script><script type="module" src="/host/boot.js"></script>"""


def merge(document, changes):
    """Dotted keys reach inside, objects merge, and lists are replaced. [types common/utils/helpers.d.mts]"""
    for path, value in changes.items():
        *outer, last = path.split(".")
        place = document
        for name in outer:
            place = place.setdefault(name, {})
        if isinstance(value, dict):
            merge(place.setdefault(last, {}), value)
        else:
            place[last] = value


class HostServer:
    def __init__(self, world, modules_folder, honours_recipients=True):
        self.world, self.users_by_socket, self.channel_log = world, {}, []
        self._honours_recipients = honours_recipients
        world["manifests"] = [json.loads(file.read_text()) for file in modules_folder.glob("*/module.json")]
        self._io = socketio.AsyncServer(async_mode="aiohttp", async_handlers=False, cors_allowed_origins="*")
        self._app = web.Application()
        self._io.attach(self._app)
        for event in ("connect", "disconnect", "world", "write", "setting"):
            self._io.on(event, getattr(self, f"_on_{event}"))
        self._io.on("*", self._on_module_event)
        self._app.router.add_get("/game", self._page)
        self._app.router.add_get("/socket.io.js", self._socket_io)
        self._app.router.add_static("/host", Path(__file__).with_name("client"))
        self._app.router.add_static("/modules", modules_folder)

    async def start(self, https=False):
        tls = None
        if https:
            tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            trustme.CA().issue_cert("foundry.test").configure_cert(tls)
        self._runner = web.AppRunner(self._app, shutdown_timeout=0.1, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, ssl_context=tls).start()
        self.url = f"{'https://foundry.test' if https else 'http://localhost'}:{self._runner.addresses[0][1]}"

    async def stop(self):
        await self._io.shutdown()
        await self._runner.cleanup()

    async def _page(self, request):
        return web.Response(text=PAGE, content_type="text/html")

    async def _socket_io(self, request):
        """Foundry has socket.io's client as the global `io`. [types ../types/augments]"""
        return web.FileResponse(ROOT / "node_modules/socket.io-client/dist/socket.io.min.js")

    async def _on_connect(self, sid, environ, auth):
        if auth["user"] not in self.users_by_socket.values():
            await self._io.emit("presence", (auth["user"], True), skip_sid=sid)
        self.users_by_socket[sid] = auth["user"]

    async def _on_disconnect(self, sid, reason):
        user = self.users_by_socket.pop(sid)
        if user not in self.users_by_socket.values():
            await self._io.emit("presence", (user, False))

    async def _on_world(self, sid):
        return self.world | {"active": list(self.users_by_socket.values())}

    async def _on_write(self, sid, uuid, changes):
        """Every client is sent every document, whoever may see it. [types client/documents/chat-message.d.mts]"""
        merge(self.world["documents"].setdefault(uuid, {}), changes)
        await self._io.emit("written", (uuid, self.world["documents"][uuid]))
        return True

    async def _on_setting(self, sid, key, value):
        """Players are sent world settings too. [types client/helpers/client-settings.d.mts]"""
        self.world["settings"][key] = value
        await self._io.emit("setting", (key, value))
        return True

    async def _on_module_event(self, event, sid, data, options=None):
        """To the other clients, with the sender's id, if the manifest asks for a socket. [wiki]

        That `recipients` narrows it is [assumed], so a test can switch it off.
        """
        if not any(event == f"module.{each['id']}" and each.get("socket") for each in self.world["manifests"]):
            return
        wanted = options.get("recipients") if isinstance(options, dict) and self._honours_recipients else None
        for other, user in list(self.users_by_socket.items()):
            if other != sid and (wanted is None or user in wanted):
                self.channel_log.append((user, json.dumps(data)))
                await self._io.emit(event, (data, self.users_by_socket[sid]), to=other)
