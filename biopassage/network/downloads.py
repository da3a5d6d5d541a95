"""Large files: kept in the cache, fetched again only when changed, and resumed where they broke off."""

import hashlib
from pathlib import Path

from filelock import FileLock
from urllib3 import BaseHTTPResponse

from biopassage.files import cache_folder, replacing
from biopassage.network.client import Client, NetworkError, TransientError, chunks

MAX_DOWNLOAD_BYTES = 2_000_000_000


def download(client: Client, url: str) -> Path:
    """The current, whole copy of `url`, under its own file name."""
    folder = _downloads() / hashlib.sha256(url.encode()).hexdigest()[:16]
    folder.mkdir(parents=True, exist_ok=True)
    transfer = _Transfer(client, url, folder)
    with FileLock(folder / ".lock"):
        try:
            client.request(url, transfer.receive, transfer.headers)
        except NetworkError as error:
            if error.status != 416:  # the partial copy was whole, or is longer than the file
                raise
            transfer.partial.unlink(missing_ok=True)
            client.request(url, transfer.receive, transfer.headers)
    return transfer.whole


def forget(path: Path) -> None:
    """Drop a download that proved bad, so that the next run fetches it again. Any other file is left alone."""
    if path.parent.parent == _downloads():
        path.unlink(missing_ok=True)


def _downloads() -> Path:
    return cache_folder() / "downloads-1"


class _Transfer:
    """Beside each copy lies its validator: the ETag or date by which the server knows that version."""

    def __init__(self, client: Client, url: str, folder: Path) -> None:
        self.url = url
        self.progress = client.progress
        self.whole = folder / url.rpartition("/")[2]
        self.partial = folder / "partial"

    def headers(self) -> dict[str, str]:
        if (validator := _validator(self.partial)) and (size := self.partial.stat().st_size):
            return {"Range": f"bytes={size}-", "If-Range": validator}
        if validator := _validator(self.whole):
            return {"If-None-Match" if validator.startswith('"') else "If-Modified-Since": validator}
        return {}

    def receive(self, reply: BaseHTTPResponse) -> None:
        if reply.status == 304:
            return
        start = self._resumed(reply) if reply.status == 206 else self._started(reply)
        total = None if reply.length_remaining is None else start + reply.length_remaining
        self.progress.begin(f"Downloading {self.whole.name}", total)
        self.progress.advance(start)
        with self.partial.open("ab") as file:
            for chunk in chunks(reply, self.url, MAX_DOWNLOAD_BYTES - start):
                file.write(chunk)
                self.progress.advance(len(chunk), f"{file.tell() / 1e6:.0f} MB")
        _validator_file(self.whole).unlink(missing_ok=True)
        with replacing(self.whole) as draft:
            self.partial.replace(draft)
        _validator_file(self.partial).replace(_validator_file(self.whole))

    def _started(self, reply: BaseHTTPResponse) -> int:
        self.partial.write_bytes(b"")
        tag = reply.headers.get("ETag", "")
        validator = tag if tag.startswith('"') else reply.headers.get("Last-Modified", "")  # weak tags cannot resume
        # Ranges count the bytes as sent, and a body that was packed for the journey is stored unpacked.
        _validator_file(self.partial).write_text("" if "Content-Encoding" in reply.headers else validator, "latin-1")
        return 0

    def _resumed(self, reply: BaseHTTPResponse) -> int:
        start = self.partial.stat().st_size if self.partial.exists() else 0
        if not reply.headers.get("Content-Range", "").startswith(f"bytes {start}-"):
            self.partial.unlink(missing_ok=True)
            raise TransientError("the server resumed at the wrong place")
        return start


def _validator_file(copy: Path) -> Path:
    return copy.with_name(f".{copy.name}.validator")


def _validator(copy: Path) -> str:
    file = _validator_file(copy)
    return file.read_text("latin-1") if copy.exists() and file.exists() else ""
