"""A table server on asyncio and websockets. README.md gives its protocol."""
