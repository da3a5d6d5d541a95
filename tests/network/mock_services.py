"""A stand-in, on loopback, for Europe PMC and the servers of the vocabularies. Import `services` to use it."""

import json
import os
import re
import threading
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest

from biopassage.network import client
from biopassage.network.addresses import SERVICES

_CLAUSE = re.compile(r'\(EXT_ID:(\d+) AND SRC:MED\)|PMCID:(PMC\d+)|DOI:"((?:[^"\\]|\\.)*)"')
ARTICLE = """<?xml version="1.0"?><!DOCTYPE article SYSTEM "JATS-archivearticle1.dtd"><article><front><article-meta>
<title-group><article-title>A made-up article</article-title></title-group></article-meta></front>
<body><sec><title>Results</title><p>{}</p></sec></body></article>"""


class Services(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.records = []
        self.files = {}  # by path, such as "/GO/go.obo"
        self.requests = []
        self.faults = []  # for the next requests in turn: None, "cut", "hang", or (status, headers, body)
        self.page_size = 1000

    def add_article(self, pmid="", pmcid="", doi="", body="", **fields):
        """A made-up article, whose full text is open if it has a `body`."""
        ids = {name: value for name, value in (("pmid", pmid), ("pmcid", pmcid), ("doi", doi)) if value}
        record = {"id": pmid or pmcid or "PPR1", "source": "MED" if pmid else "PMC" if pmcid else "PPR", **ids}
        record |= {"title": "A made-up article", "abstractText": "Abc1 binds Xyz2.", "pubYear": "2020"}
        self.records.append(record | {"isOpenAccess": "Y" if body else "N"} | fields)
        if body:
            self.files[f"/EUROPE_PMC/{pmcid or record['id']}/fullTextXML"] = ARTICLE.format(body).encode()

    def search(self, form):
        if set(_CLAUSE.sub("", form["query"]).split()) - {"OR"}:
            return {"errCode": 400, "errMsg": "not a query for ids"}
        asked = {re.sub(r"\\(.)", r"\1", "".join(groups)).lower() for groups in _CLAUSE.findall(form["query"])}
        hits = [hit for hit in self.records if asked & {hit.get(key, "").lower() for key in ("pmid", "pmcid", "doi")}]
        start = 0 if form["cursorMark"] == "*" else int(form["cursorMark"])
        end = start + min(self.page_size, int(form["pageSize"]))
        more = {"nextCursorMark": str(end)} if end < len(hits) else {}
        return {"hitCount": len(hits), "resultList": {"result": hits[start:end]}, **more}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()))
        self.server.requests.append(SimpleNamespace(path=self.path, headers=self.headers, form=form))
        fault = self.server.faults.pop(0) if self.server.faults else None
        if fault == "hang":
            self.rfile.read(1)  # until the client gives up
            return
        status, headers, body = fault if isinstance(fault, tuple) else self._answer(urlsplit(self.path).path, form)
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if fault == "cut" else body)

    do_POST = do_GET

    def _answer(self, path, form):
        if path == "/EUROPE_PMC/searchPOST" and self.command == "POST":
            return 200, {}, json.dumps(self.server.search(form)).encode()
        if (body := self.server.files.get(path)) is None:
            return 404, {}, b""
        tag = f'"{zlib.crc32(body)}"'
        if self.headers["If-None-Match"] == tag:
            return 304, {}, b""
        if self.headers["If-Range"] == tag:
            start = int(self.headers["Range"][len("bytes=") : -1])
            if start >= len(body):
                return 416, {}, b""
            return 206, {"ETag": tag, "Content-Range": f"bytes {start}-{len(body) - 1}/{len(body)}"}, body[start:]
        return 200, {"ETag": tag}, body

    def log_message(self, *_):
        pass


@pytest.fixture
def services(monkeypatch, tmp_path):
    """The running mock, with every service pointed at it, an empty cache, and no pauses."""
    with Services() as server:
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("no_proxy", "*")  # nor the system's own proxy
        for service in SERVICES:
            monkeypatch.setenv(f"BIOPASSAGE_{service}_URL", f"{server.url}/{service}")
        monkeypatch.setenv("BIOPASSAGE_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(client, "SECONDS_BETWEEN_REQUESTS", 0)
        monkeypatch.setattr(client, "BACK_OFF_SECONDS", (0, 0))
        threading.Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
        yield server
        server.shutdown()
