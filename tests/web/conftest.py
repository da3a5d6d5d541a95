"""A real server on a free loopback port, and a real headless Chromium."""

import os
import shutil
import threading
from contextlib import ExitStack, suppress
from dataclasses import dataclass

import pytest
import urllib3
from playwright.sync_api import expect, sync_playwright

from biopassage import Corpus
from biopassage.curation.review import Review
from biopassage.indexer.pipeline import index_articles
from biopassage.model.folders import Model
from biopassage.web.app import create_app
from biopassage.web.server import Server

BROWSERS = ("chromium", "chromium-browser", "google-chrome")


@dataclass
class Site:
    url: str
    corpus: Corpus
    review: Review

    def request(self, method, path, **options):
        return urllib3.request(method, self.url + path.lstrip("/"), retries=False, timeout=60, **options)

    def get(self, path, **parameters):
        return self.request("GET", path, fields=parameters)


@pytest.fixture(scope="package")
def model():
    return Model()


@pytest.fixture
def serve(model, tmp_path, monkeypatch):
    """A function that indexes these Articles and serves them."""
    with ExitStack() as stack:

        def start(*articles, index=None, gaf=()):
            monkeypatch.setenv("BIOPASSAGE_DATA", str(tmp_path / "data"))
            corpus = Corpus(index, workers=1)
            corpus.model = model
            if articles:
                index_articles(corpus.store, articles)
            server, review = stack.enter_context(Server(0)), corpus.review(gaf=gaf)
            (thread := threading.Thread(target=server.run, args=[create_app(corpus, review)], daemon=True)).start()
            stack.callback(thread.join)
            stack.callback(server.stop)
            site = Site(server.url, corpus, review)
            assert site.get("/").status == 200
            return site

        yield start


@pytest.fixture(scope="module")
def browser(request):
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Chromium on PATH, such as Debian's `chromium`")
    with suppress(pytest.skip.Exception):
        request.getfixturevalue("server")  # installing it needs an event loop, and Playwright keeps one running
    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def visit(browser, serve):
    """A function that opens a view in a new tab. A script's error, a broken policy or an outside request fails."""
    context, faults = browser.new_context(viewport={"width": 1280, "height": 720}), []
    context.set_default_timeout(20_000)

    def open_tab(site, path="/"):
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Failed to load resource" in message.text or faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(site.url) or faults.append(request.url))
        page.goto(site.url + path.lstrip("/"))
        page.wait_for_selector(".view:not([aria-busy])", state="attached")
        return page

    yield open_tab
    context.close()
    assert faults == []
