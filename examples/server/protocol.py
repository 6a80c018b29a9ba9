"""Reading what clients send, and writing to them without ever waiting."""

import json
from socket import SO_SNDBUF, SOL_SOCKET
from typing import Any, TypeVar

from websockets.asyncio.server import ServerConnection, broadcast

MAX_MESSAGE_BYTES = 4096
MAX_UNSENT_BYTES = 1 << 18

Message = dict[str, Any]
T = TypeVar("T")


class RefusedError(Exception):
    """A message that the server will not act on."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def parse(data: str | bytes) -> Message:
    try:
        message = json.loads(data)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise RefusedError("bad_message", "a message must be a JSON object")
    return message


def field(message: Message, name: str, kind: type[T], default: T | None = None) -> T:
    value = message.get(name, default)
    if type(value) is not kind:
        raise RefusedError("bad_message", f"{name} must be of type {kind.__name__}")
    return value


class Client:
    def __init__(self, socket: ServerConnection) -> None:
        self.socket = socket
        self.events_sent: dict[int, int] = {}
        """For the round that it was last told of."""
        # Left alone, the system would keep megabytes more for a client that does not read.
        socket.transport.get_extra_info("socket").setsockopt(SOL_SOCKET, SO_SNDBUF, 1 << 15)

    def send(self, **message: object) -> None:
        """Buffer a message. A client that lets too many pile up is dropped, and can join again."""
        if self.socket.transport.is_closing():
            return
        broadcast([self.socket], json.dumps(message))
        if self.socket.transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            self.socket.transport.abort()
