"""Fixtures that every test module may use."""

import os
import uuid
from collections import namedtuple
from pathlib import Path

import pytest
from hypothesis import settings

from biopassage import Corpus
from biopassage.cli import main
from biopassage.engines.opening import open_engine
from biopassage.examples import example_files
from biopassage.indexer import pipeline
from biopassage.model.folders import Model
from biopassage.vocab.mesh import Mesh
from tests.opensearch import Node, call

ENGINES = ["embedded", "server"]
Outcome = namedtuple("Outcome", "status out err")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def public_data():
    """The folder of public corpora and vocabularies that docs/development.md describes."""
    folder = Path(os.environ.get("BIOPASSAGE_PUBLIC_DATA") or Path(__file__).parents[2] / "shared" / "data")
    if not folder.is_dir():
        pytest.skip("needs the public data folder; set BIOPASSAGE_PUBLIC_DATA")
    return folder


@pytest.fixture(scope="session")
def server():
    """The address of a real server: BIOPASSAGE_TEST_SERVER, else a node that is started for this run."""
    if url := os.environ.get("BIOPASSAGE_TEST_SERVER"):
        yield url.rstrip("/")
        return
    if os.name != "posix":
        pytest.skip("starts a server only on Linux and macOS; set BIOPASSAGE_TEST_SERVER")
    with Node() as node:
        node.wait()
        yield node.url


def new_location(engine, request, tmp_path_factory):
    """An `--index` value where nothing is yet; a server index is deleted when the asking fixture ends."""
    if engine == "embedded":
        return str(tmp_path_factory.mktemp("index") / "index")
    url = f"{request.getfixturevalue('server')}/biopassage-test-{uuid.uuid4().hex}"
    request.addfinalizer(lambda: call("DELETE", f"{url}?ignore_unavailable=true"))
    return url


@pytest.fixture
def few_synonyms(monkeypatch):
    """A server takes seconds to load all of MeSH; `examples` and the analyzer tests have it whole."""
    monkeypatch.setattr(Mesh, "synonym_groups", lambda _: [["rapamycin", "sirolimus"]])


@pytest.fixture(params=ENGINES)
def location(request, tmp_path_factory, few_synonyms):
    """A fresh `--index` value, once for each real engine."""
    return new_location(request.param, request, tmp_path_factory)


@pytest.fixture
def server_location(request, tmp_path_factory, few_synonyms):
    return new_location("server", request, tmp_path_factory)


@pytest.fixture
def index_articles(location):
    """A function that indexes Articles and returns the Engine."""

    def index(articles):
        engine = open_engine(location, Model())
        pipeline.index_articles(engine, articles)
        return engine

    return index


@pytest.fixture(scope="session", params=ENGINES)
def examples(request, tmp_path_factory, private_folders):
    """A Corpus of the example articles on each real engine. Do not change it."""
    corpus = Corpus(new_location(request.param, request, tmp_path_factory))
    assert corpus.index(example_files()).added == 3
    return corpus


@pytest.fixture
def cli(capfd):
    """Runs a command line, and gives its exit `status`, `out` and `err`."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Outcome(stop.value.code, *capfd.readouterr())

    return run
