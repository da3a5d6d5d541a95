"""The server index's write lock: a document that its holder renews, and that outlives a holder that dies."""

import os
import socket
import threading
import time
import uuid
from contextlib import suppress

import msgspec

from biopassage.engines.server.connection import Connection, Json, ServerRefusal
from biopassage.errors import EngineError

_PATH = "_doc/lease"
_RENEW_EVERY = 10.0
_EXPIRES_AFTER = 120.0


class _Holder(msgspec.Struct):
    token: str
    host: str
    process: int
    renewed: float

    def is_gone(self) -> bool:
        if time.time() - self.renewed > _EXPIRES_AFTER:
            return True
        if self.host != socket.gethostname() or os.name != "posix":  # elsewhere, signal 0 is no mere probe
            return False
        try:
            os.kill(self.process, 0)
        except OSError as error:
            return isinstance(error, ProcessLookupError)
        return False


class Lease:
    """Taken on construction."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._token = uuid.uuid4().hex
        self._released = threading.Event()
        self._lost: EngineError | None = None
        self.after_failure = self._write(time.time())
        """Whether the last writer stopped short, and so may have left passages that no article owns."""
        self._renewer = threading.Thread(target=self._renew, daemon=True)
        self._renewer.start()

    def check(self) -> None:
        """Raise if another writer has taken over, as one may while this machine sleeps."""
        if self._lost:
            raise self._lost

    def release(self, *, finished: bool) -> None:
        self._released.set()
        if finished:
            self._renewer.join()
            self.check()
            with suppress(ServerRefusal):  # a lease that is left only costs the next writer a sweep
                self._connection.request("DELETE", _PATH)
        else:
            with suppress(EngineError):  # the failure that brought us here is the one to report
                self._write(renewed=0)

    def _renew(self) -> None:
        while not self._released.wait(_RENEW_EVERY):
            try:
                self._write(time.time())
            except EngineError as error:
                self._lost = error
                return

    def _write(self, renewed: float) -> bool:
        """Take or renew the lease, unless a live writer holds it. Returns whether one was there."""
        mine = _Holder(self._token, socket.gethostname(), os.getpid(), renewed)
        while True:
            held = self._read()
            if held:
                holder = msgspec.json.decode(held["_source"]["record"], type=_Holder)
                if holder.token != self._token and not holder.is_gone():
                    raise EngineError(
                        f"another process ({holder.process} on {holder.host}) is writing to "
                        f"{self._connection.location}; try again when it ends"
                    )
            only_if = (
                f"if_seq_no={held['_seq_no']}&if_primary_term={held['_primary_term']}" if held else "op_type=create"
            )
            try:
                document = {"level": "lease", "record": msgspec.json.encode(mine).decode()}
                self._connection.request("PUT", f"{_PATH}?{only_if}", document)
                return held is not None
            except ServerRefusal as refusal:
                if refusal.status != 409:
                    raise

    def _read(self) -> Json | None:
        try:
            return self._connection.request("GET", _PATH)
        except ServerRefusal as refusal:
            if refusal.status == 404 and not refusal.type:  # with a type, it is the index that is missing
                return None
            raise
