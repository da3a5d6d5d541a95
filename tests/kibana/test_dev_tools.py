import json

import pytest

from biopassage import Corpus
from biopassage.examples import example_files
from tests.engines.proxy import proxied
from tests.made_up import write_jats
from tests.opensearch import call, free_port

QUERIES = [
    ["search", "sirolimus", "--section", "results", "--year", "1990-"],
    *(
        [*query, "--system", system]
        for system in ("best", "paper")
        for query in (
            ["evidence", "--protein", "CDC42", "--go", "actin cytoskeleton organization"],
            ["suggest", "--protein", "CDC42", "--species", "human"],
            ["methods", "--method", "two hybrid"],
        )
    ),
]


@pytest.mark.parametrize("command", QUERIES, ids=" ".join)
def test_it_prints_with_no_server_what_a_real_run_sends(detected, cli, command):
    status, out, err = cli(*command, "--print-query", "--index", f"http://me:hunter2@127.0.0.1:{free_port()}/papers")
    assert (status, "GET papers/_search" in err, "hunter2" in out + err, "too large" in err) == (0, True, False, False)
    hits = call("POST", f"{detected}/_search", json.loads(out))["hits"]["hits"]
    assert hits
    assert all(hit["_source"]["text"] for hit in hits)

    sent = []
    with proxied(detected, lambda request: sent.append(request.body)) as url:
        assert cli(*command, "--index", url).status == 0
    assert json.loads(out)["query"] in [json.loads(body).get("query") for body in sent if body]


def test_for_a_method_and_a_protein_it_is_the_query_for_the_method(cli):
    status, out, err = cli("methods", "--method", "two hybrid", "--protein", "CDC42", "--print-query")
    assert (status, "hybrid" in out, "checks any protein" in err) == (0, True, True)


def test_a_query_too_large_for_one_request_is_said_to_be_so(cli):
    aliases = [each for number in range(400) for each in ("--alias", f"zorb{number}x")]
    status, out, err = cli("suggest", "--protein", "CDC42", *aliases, "--print-query")
    assert (status, "too large for one request" in err) == (0, True)
    assert "zorb399x" in json.dumps(json.loads(out))


def test_articles_go_by_the_id_that_their_passages_carry(cli, tmp_path):
    Corpus(tmp_path / "index").index(write_jats(tmp_path / "a.xml", "Aardvarks dig.", pmid=1, pmc="PMC7"))
    for index, expected in (("index", ["PMID:1", "PMID:2"]), ("none", ["PMC7", "PMID:2"])):
        names = ["--article", "pmc7", "--article", "2"]
        _, out, err = cli("search", "dig", *names, "--print-query", "--index", tmp_path / index)
        assert {"terms": {"article": expected}} in json.loads(out)["query"]["bool"]["filter"]
        assert "2 is taken as the article's own id" in err


def test_top_and_output(cli, tmp_path):
    assert cli("search", "actin", "--top", 3, "--print-query", "-o", tmp_path / "q.json").out == ""
    assert json.loads((tmp_path / "q.json").read_text())["size"] == 3


@pytest.mark.parametrize(
    "command", [["suggest"], ["methods", "--method", "no such assay"], ["methods", example_files()[0]]]
)
def test_wrong_usage_prints_no_query(cli, command):
    assert cli(*command, "--print-query")[:2] == (2, "")
