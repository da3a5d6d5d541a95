"""Listening on loopback, and only there."""

import errno
import socket
from typing import Self

import uvicorn
from starlette.types import ASGIApp

from biopassage.errors import BiopassageError


class Server:
    """Holds its port from when it is made until its `with` block ends; port 0 is any free one."""

    def __init__(self, port: int) -> None:
        try:
            self._socket = socket.create_server(("127.0.0.1", port))
        except OSError as error:
            in_use = error.errno == errno.EADDRINUSE
            cause = "is in use, perhaps by another `biopassage serve`" if in_use else "is not open to you"
            raise BiopassageError(f"port {port} {cause}; choose another with --port") from error
        # Accepted sockets inherit this. Without it, a reply on a kept connection can wait for a delayed ACK.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        host, port = self._socket.getsockname()
        self.url = f"http://{host}:{port}/"
        self._running: uvicorn.Server | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._socket.close()

    def run(self, app: ASGIApp) -> None:
        """Until interrupted, or `stop` is called."""
        config = uvicorn.Config(app, log_level="warning", ws="none", lifespan="off", proxy_headers=False)
        self._running = uvicorn.Server(config)
        self._running.run([self._socket])

    def stop(self) -> None:
        if self._running:
            self._running.should_exit = True
