import base64
import gzip
import time

import pytest
import urllib3

from biopassage.network import client
from biopassage.network.client import Client, NetworkError, redirected


@pytest.fixture
def get(services):
    services.files["/file"] = b"content"
    with Client() as session:
        yield lambda url=f"{services.url}/file", limit=100: session.read(url, bytes, limit)


@pytest.fixture
def pauses(monkeypatch):
    slept = []
    monkeypatch.setattr(time, "sleep", slept.append)
    return slept


def test_names_itself(services, get):
    assert get() == b"content"
    assert services.requests[0].headers["User-Agent"].startswith("biopassage/")


@pytest.mark.parametrize("fault", ["cut", "hang", (503, {}, b""), (429, {"Retry-After": "soon"}, b"")])
def test_retries_what_may_pass(services, get, fault, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT", urllib3.Timeout(0.5))
    services.faults = [fault]
    assert get() == b"content"
    assert len(services.requests) == 2


def test_backs_off_then_gives_up(services, get, pauses, monkeypatch):
    monkeypatch.setattr(client, "BACK_OFF_SECONDS", (10, 20))
    services.faults = [(500, {}, b"")] * 3
    with pytest.raises(NetworkError, match=r"answered 500.*try again later"):
        get()
    assert pauses == pytest.approx([0, 10, 20], abs=1)


def test_waits_as_long_as_it_is_told(services, get, pauses):
    services.faults = [(429, {"Retry-After": "30"}, b"")]
    assert get() == b"content"
    assert pauses == pytest.approx([0, 30], abs=1)


def test_reports_a_long_wait_instead_of_hanging(services, get):
    services.faults = [(503, {"Retry-After": "3600"}, b"")]
    with pytest.raises(NetworkError, match="try again in 60 minutes"):
        get()


def test_paces_requests(get, pauses, monkeypatch):
    monkeypatch.setattr(client, "SECONDS_BETWEEN_REQUESTS", 50)
    get()
    get()
    assert pauses == pytest.approx([0, 50], abs=2)


def test_a_refusal_is_not_retried_and_shows_no_password(services, get):
    with pytest.raises(NetworkError, match="answered 404") as caught:
        get(services.url.replace("//", "//me:secret@") + "/missing")
    assert "secret" not in str(caught.value)
    assert len(services.requests) == 1


def test_the_size_limit_counts_unpacked_bytes(services, get):
    services.faults = [(200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(10_000)))] * 2
    assert get(limit=10_000) == bytes(10_000)
    with pytest.raises(NetworkError, match="size limit"):
        get(limit=9_999)


def test_follows_a_few_redirects(services, get):
    services.faults = [(302, {"Location": "/file"}, b"")]
    assert get(f"{services.url}/old") == b"content"
    services.faults = [(302, {"Location": "/file"}, b"")] * 6
    with pytest.raises(NetworkError, match="redirects"):
        get()


def test_a_redirect_may_not_drop_encryption():
    with pytest.raises(NetworkError, match="not https"):
        redirected("https://127.0.0.1/a", "http://127.0.0.1/a")


def test_a_mirror_without_a_scheme_is_explained(services, get):
    with pytest.raises(NetworkError, match=r"not an http\(s\) address"):
        get(services.url.removeprefix("http://"))


def test_honours_proxy_variables(services, get, monkeypatch):
    monkeypatch.setenv("http_proxy", services.url.replace("//", "//me:p%40ss@"))
    get()
    monkeypatch.delenv("no_proxy")
    get()
    direct, proxied = services.requests
    assert (direct.path, proxied.path) == ("/file", f"{services.url}/file")
    assert proxied.headers["Proxy-Authorization"] == "Basic " + base64.b64encode(b"me:p@ss").decode()
