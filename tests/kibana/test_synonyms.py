import os
import signal
import subprocess
import sys
import threading

import pytest

from biopassage import Corpus
from biopassage.errors import EngineError
from biopassage.vocab.mesh import Mesh
from tests.engines.proxy import proxied
from tests.kibana.seen import seen
from tests.made_up import write_jats
from tests.opensearch import call


@pytest.fixture
def corpus(server_location, tmp_path):
    corpus = Corpus(server_location)
    corpus.index(write_jats(tmp_path / "a.xml", "Rapamycin slows aardvarks."))
    return corpus


def finds(location, word):
    return bool(seen(location, "paragraphs", {"match": {"text": word}}))


def test_new_synonyms_take_the_place_of_the_old(corpus, server_location, monkeypatch, cli):
    assert (finds(server_location, "sirolimus"), finds(server_location, "antbears")) == (True, False)
    monkeypatch.setattr(Mesh, "synonym_groups", lambda _: [["aardvarks", "antbears"]])
    assert cli("kibana", "synonyms", "--index", server_location) == (0, "Synonyms: updated\n", "")
    assert (finds(server_location, "sirolimus"), finds(server_location, "antbears")) == (False, True)
    assert cli("kibana", "synonyms", "--index", server_location).out == "Synonyms: already current\n"


def test_rules_that_the_server_refuses_change_nothing(corpus, server_location, monkeypatch):
    monkeypatch.setattr(Mesh, "synonym_groups", lambda _: [["aardvarks", "!!!"]])
    with pytest.raises(EngineError, match="answered 400"):
        corpus.kibana.refresh_synonyms()
    assert finds(server_location, "sirolimus")


def test_a_closed_index_is_waited_for_and_can_be_opened(corpus, server_location):
    call("POST", f"{server_location}/_close")
    opening = threading.Timer(0.3, Corpus(server_location).kibana.refresh_synonyms)
    opening.start()
    assert len(corpus.search("aardvarks")) == 1
    opening.join()


@pytest.mark.skipif(os.name != "posix", reason="kills a process group")
def test_a_run_that_is_killed_while_the_index_is_closed_still_opens_it(corpus, server_location):
    script = (
        "import sys, biopassage.vocab.mesh as m; m.Mesh.synonym_groups = lambda _: [['aardvarks', 'antbears']];"
        "from biopassage import Corpus; Corpus(sys.argv[1]).kibana.refresh_synonyms()"
    )
    opened = threading.Event()

    def kill_once_closed(request):
        outcome = request.forward()
        if request.path.endswith("_close"):
            os.killpg(command.pid, signal.SIGKILL)
            command.wait()
        elif request.path.endswith("_open") and command.returncode:
            opened.set()
        return outcome

    with proxied(server_location, kill_once_closed) as url:
        command = subprocess.Popen([sys.executable, "-c", script, url], start_new_session=True)
        assert opened.wait(60)
    assert command.returncode == -signal.SIGKILL
    assert finds(server_location, "antbears")
