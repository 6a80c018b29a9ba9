"""The command that starts the server."""

import asyncio
import logging
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import click
from websockets.asyncio.server import serve

import chanfast as cf

from .connection import Connection
from .game import Settings
from .lobby import Lobby
from .protocol import MAX_MESSAGE_BYTES
from .store import Store, StoreError
from .web import Web

SECONDS = click.FloatRange(0, 3600)


async def run(
    host: str, port: int, origins: tuple[str, ...], store: Store, settings: Settings
) -> None:
    lobby = Lobby(store, settings)
    # Nothing is upgraded or resumed until the port is ours: a second start must write nothing.
    async with serve(
        lambda socket: Connection(lobby, socket).run(),
        host,
        port,
        process_request=Web(store, origins).answer,
        max_size=MAX_MESSAGE_BYTES,
        compression=None,
        open_timeout=60,  # It limits plain HTTP too, and mistakes take a while to find.
    ) as server:
        store.upgrade(settings)
        for game in (unfinished := await store.games("in_play")):
            lobby.open(game)
        address, port = next(iter(server.sockets)).getsockname()[:2]
        address = f"[{address}]" if ":" in address else address
        click.echo(f"Resumed {len(unfinished)} tables. Listening on ws://{address}:{port}")
        address = "localhost" if address in ("0.0.0.0", "[::]") else address
        click.echo(f"Play at http://{address}:{port}/")
        await server.serve_forever()


@click.command(context_settings={"show_default": True})
@click.option("--host", default="127.0.0.1", help="The address to listen on.")
@click.option("--port", default=8765, type=click.IntRange(0, 65535), help="0 picks a free one.")
@click.option("--origin", multiple=True, help="Another site whose pages may connect.")
@click.option("--database", default="tables.db", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--turn", default=30.0, type=SECONDS, help="Seconds for a turn.")
@click.option("--hold", default=3.0, type=SECONDS, help="Seconds in which to claim an open card.")
@click.option("--grace", default=15.0, type=SECONDS, help="Seconds away before a bot steps in.")
@click.option("--vacate", default=300.0, type=SECONDS, help="Seconds away before a seat is freed.")
@click.option("--bot", default="greedy", type=click.Choice(cf.Bot.KINDS))
@click.option("--max-tables", default=1000, type=click.IntRange(1), help="In play at once.")
def main(host: str, port: int, origin: tuple[str, ...], database: Path, **settings: Any) -> None:
    """Serve tables of Chắn, and the page to play at them."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    try:
        with closing(Store(database)) as store, suppress(KeyboardInterrupt):
            asyncio.run(run(host, port, origin, store, Settings(**settings)))
    except (sqlite3.Error, StoreError) as cause:
        raise click.ClickException(f"{database}: {cause}") from None
    except OSError as cause:
        raise click.ClickException(str(cause)) from None


if __name__ == "__main__":
    main()
