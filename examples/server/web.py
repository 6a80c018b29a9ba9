"""Plain HTTP on the server's port: the page's files and finished rounds, and who may connect."""

import asyncio
import json
import logging
import re
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http import HTTPStatus
from ipaddress import ip_address
from mimetypes import types_map
from pathlib import Path

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

import chanfast as cf

from . import scenes
from .store import Store, StoreError

log = logging.getLogger(__name__)

HEADERS = {
    "Cache-Control": "no-cache",
    "Connection": "close",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
ROUND = re.compile(r"/matches/(\w+)/(\d{1,9})/(record|review|mistakes)\.json", re.ASCII)
REVIEWER = ThreadPoolExecutor(1)
"""Mistakes are looked for here, so that no table, bot or hint waits for them."""


class Web:
    def __init__(self, store: Store, origins: Collection[str]) -> None:
        self._store = store
        self._origins = {origin.lower().rstrip("/") for origin in origins}
        # Only these are served, so no path that a client sends ever reaches the disk.
        page = Path(__file__).with_name("page").iterdir()
        self._files = {f"/{p.name}": p.read_text("utf-8") for p in page if p.suffix in types_map}
        self._files["/faces.svg"] = cf.svg.faces()
        self._files["/catalogue.json"] = json.dumps(scenes.catalogue(cf.Rules("regional")))

    async def answer(self, socket: ServerConnection, request: Request) -> Response | None:
        """None lets a WebSocket open."""
        if request.method not in ("GET", "HEAD"):
            response = _refusal(HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD are allowed.")
            response.headers["Allow"] = "GET, HEAD"
            return response
        upgrades = ",".join(request.headers.get_all("Upgrade")).lower().replace(" ", "").split(",")
        if request.method == "GET" and "websocket" in upgrades:
            if self._may_connect(socket, request.headers):
                return None
            log.warning("refused %.200r: allow it with --origin", request.headers.get_all("Origin"))
            return _refusal(HTTPStatus.FORBIDDEN, "A page from that origin may not connect.")
        response = await self._get(request.path)
        return replace(response, body=b"") if request.method == "HEAD" else response

    async def _get(self, address: str) -> Response:
        path, _, player = address.partition("?")
        path = "/index.html" if path == "/" else path
        if path in self._files:
            return _response(HTTPStatus.OK, path, self._files[path])
        try:
            found = ROUND.fullmatch(path)
            game = found and await self._store.game(found[1], int(found[2]))
        except StoreError:
            return _refusal(HTTPStatus.SERVICE_UNAVAILABLE, "The database failed.")
        if not found or not game or game.room.in_play or not game.room.match.table.result:
            return _refusal(HTTPStatus.NOT_FOUND, "There is no such page or finished round.")
        tell, reader = getattr(scenes, found[3]), player if player in game.people else None
        thread = REVIEWER if tell is scenes.mistakes else None
        told = await asyncio.get_running_loop().run_in_executor(thread, tell, game, reader)
        return _response(HTTPStatus.OK, path, json.dumps(told, ensure_ascii=False))

    def _may_connect(self, socket: ServerConnection, headers: Headers) -> bool:
        """Our own page may, and so may a program, which sends no Origin."""
        origins = {origin.lower() for origin in headers.get_all("Origin")}
        host = "".join(headers.get_all("Host")).lower()
        own = {f"http://{host}", f"https://{host}"}
        # Any site can point its own name at loopback, and so pass for our page.
        is_local = re.fullmatch(r"(localhost|[\d.]+|\[.*\])(:\d+)?", host)
        if ip_address(socket.local_address[0]).is_loopback and not is_local:
            own = set()
        return origins <= own | self._origins


def _refusal(status: HTTPStatus, why: str) -> Response:
    return _response(status, "why.txt", why + "\n")


def _response(status: HTTPStatus, name: str, text: str) -> Response:
    body = text.encode()
    kind = f"{types_map[Path(name).suffix]}; charset=utf-8"
    headers = Headers(HEADERS | {"Content-Type": kind, "Content-Length": str(len(body))})
    return Response(status.value, status.phrase, headers, body)
