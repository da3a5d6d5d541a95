import random

import pytest

from biopassage.network import downloads
from biopassage.network.client import Client, NetworkError

OLD, NEW = (random.Random(seed).randbytes(2_000_000) for seed in (1, 2))


@pytest.fixture
def download(services):
    services.files["/go.obo"] = OLD
    with Client() as client:
        yield lambda: downloads.download(client, f"{services.url}/go.obo")


def test_fetches_again_only_what_changed(services, download):
    path = download()
    written = path.stat().st_mtime_ns
    assert (path.name, download().read_bytes(), path.stat().st_mtime_ns) == ("go.obo", OLD, written)
    services.files["/go.obo"] = NEW
    assert download().read_bytes() == NEW


def test_a_failed_run_keeps_the_old_copy_and_the_next_resumes(services, download):
    path = download()
    services.files["/go.obo"] = NEW
    services.faults = ["cut"] * 3
    with pytest.raises(NetworkError, match="broke off"):
        download()
    assert path.read_bytes() == OLD
    assert download().read_bytes() == NEW
    assert int(services.requests[-1].headers["Range"][6:-1]) > len(NEW) * 0.75


def test_two_releases_are_never_spliced(services, download):
    services.faults = ["cut"] * 3
    with pytest.raises(NetworkError):
        download()
    services.files["/go.obo"] = NEW
    assert download().read_bytes() == NEW


@pytest.mark.parametrize("reply", [(206, {"Content-Range": "bytes 0-3/4"}, b"oops"), (416, {}, b"")])
def test_starts_again_when_it_cannot_resume(services, download, reply):
    services.faults = ["cut", reply]
    assert download().read_bytes() == OLD


def test_refuses_a_file_over_the_limit(download, monkeypatch):
    monkeypatch.setattr(downloads, "MAX_DOWNLOAD_BYTES", len(OLD) - 1)
    with pytest.raises(NetworkError, match="size limit"):
        download()
