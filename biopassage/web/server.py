"""Listening on loopback, and only there."""

import errno
import socket

import uvicorn
from starlette.types import ASGIApp

from biopassage.errors import BiopassageError


class Server:
    """Takes its port when made, so `url` works from then on; port 0 is any free one."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        try:
            self._socket = socket.create_server(("127.0.0.1", port))
        except OSError as error:
            cause = (
                "is in use, perhaps by another `biopassage serve`"
                if error.errno == errno.EADDRINUSE
                else "is closed to you"
            )
            raise BiopassageError(f"port {port} {cause}; choose another with --port") from error
        # Accepted sockets inherit this. Without it, each reply on a kept connection waits 40 ms for an ACK.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.url = f"http://127.0.0.1:{self._socket.getsockname()[1]}/"
        config = uvicorn.Config(app, log_level="warning", ws="none", lifespan="off", proxy_headers=False)
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        """Until interrupted, or `stop` is called."""
        with self._socket:
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True
