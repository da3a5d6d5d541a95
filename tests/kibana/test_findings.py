import pytest
from msgspec.structs import asdict

from biopassage import Corpus, ServerSettings
from biopassage.errors import EngineError
from biopassage.examples import example_files
from biopassage.kibana import findings
from biopassage.kibana.detection import studied_proteins
from biopassage.model.folders import BUNDLED
from biopassage.text.analysed import AnalysedArticle
from tests.engines.proxy import proxied
from tests.kibana.seen import seen, stored
from tests.made_up import write_jats
from tests.opensearch import call

LEXICON = "method-lexicon.toml"
TWO_HYBRID = "In a yeast two-hybrid assay, CDC42 interacted with PAK1 (Figure 1)."
PULL_DOWN = "In a GST pull-down assay, purified CDC42 bound to PAK1 (Figure 1)."


@pytest.fixture
def corpus(server_location, tmp_path):
    corpus = Corpus(server_location)
    corpus.index([write_jats(tmp_path / f"{pmid}.xml", TWO_HYBRID, pmid=pmid) for pmid in (1, 2)])
    return corpus


@pytest.fixture
def retrained(tmp_path):
    """A model folder whose one part differs from the bundled one."""
    (tmp_path / "model").mkdir()
    (tmp_path / "model" / LEXICON).write_bytes((BUNDLED / LEXICON).read_bytes() + b"# edited\n")
    return tmp_path / "model"


def methods(location, view="findings"):
    return sorted((each["article"], each["method"]) for each in seen(location, view) if each.get("method"))


def rows(found):
    return sorted((each["article"], each["paragraph"], each["text"], each["term"], each["score"]) for each in found)


@pytest.mark.parametrize("system", ["best", "paper"])
def test_findings_are_the_rows_that_the_commands_give(server_location, system):
    corpus = Corpus(server_location)
    corpus.index(example_files())
    detection = corpus.kibana.detect(system=system)
    passages, suggestions = [], []
    for record in corpus.records():
        passages += corpus.methods(articles=record.id, system=system)
        for name, taxon in studied_proteins(corpus.model, AnalysedArticle(corpus.article(record.id)))[1]:
            suggestions += corpus.suggest(name, taxon=taxon, articles=record.id, system=system)
    assert (detection.method_passages, detection.go_suggestions) == (len(passages), len(suggestions))
    for field, hits in (("method", passages), ("go_term", suggestions)):
        assert rows(seen(server_location, "findings", {"exists": {"field": field}})) == rows(map(asdict, hits))
    assert passages
    assert suggestions or system == "paper"


def test_an_article_carries_all_its_findings_so_that_facets_combine(detected):
    articles = seen(detected, "articles")
    assert len(articles) == 3
    for article in articles:
        own = seen(detected, "findings", {"term": {"article": article["article"]}})
        assert article["term"] == sorted({finding["term"] for finding in own})
        assert all(finding[facet] == article[facet] for finding in own for facet in ("year", "journal", "species"))
    [both] = seen(detected, "articles", {"query_string": {"query": 'protein:CDC42 AND term:"MI:0018"'}})
    assert "two hybrid" in both["method"]


def test_a_later_run_reads_only_new_and_changed_articles(corpus, server_location, tmp_path, cli):
    assert (len(seen(server_location, "articles")), methods(server_location)) == (2, [])
    assert corpus.kibana.detect().read == 2
    corpus.index([write_jats(tmp_path / f"{pmid}.xml", PULL_DOWN, pmid=pmid) for pmid in (2, 3)])
    assert methods(server_location) == [("PMID:1", "two hybrid")]

    status, out, _ = cli("kibana", "detect", "--index", server_location)
    assert (status, out.splitlines()[0]) == (0, "Articles: 2 read, 1 unchanged")
    assert "3 method passages" in out
    assert methods(server_location) == [("PMID:1", "two hybrid"), ("PMID:2", "pull down"), ("PMID:3", "pull down")]

    corpus.remove(["1", "2", "3"])
    assert stored(server_location, "finding") == stored(server_location, "overview") == 0


def test_workers_and_a_new_model_give_one_copy_of_each_finding(corpus, server_location, retrained):
    corpus.kibana.detect()
    before = seen(server_location, "findings")
    assert Corpus(server_location, model=retrained, workers=2).kibana.detect().read == 2
    after = seen(server_location, "findings")
    assert rows(after) == rows(before) != []
    assert after[0]["run"] != before[0]["run"]
    assert stored(server_location, "finding") == len(after)


def test_no_gap_and_no_doubles_at_any_moment(corpus, server_location, retrained, monkeypatch):
    """A killed run leaves what was there after one of its requests."""
    monkeypatch.setattr(findings, "_ARTICLES_PER_TASK", 1)
    monkeypatch.setattr(findings, "_SECONDS_BETWEEN_SAVES", 0)
    corpus.kibana.detect()
    whole = methods(server_location), methods(server_location, "articles")
    moments = []

    def watch(request):
        outcome = request.forward()
        if any(write in request.path for write in ("_bulk", "_aliases", "_delete_by_query")):
            call("POST", f"{server_location}/_refresh")
            runs = {finding["run"] for finding in seen(server_location, "findings")}
            moments.append((len(runs), methods(server_location), methods(server_location, "articles")))
        return outcome

    with proxied(server_location, watch) as url:
        Corpus(url, model=retrained).kibana.detect()
    assert moments == [(1, *whole)] * 6


@pytest.mark.parametrize(
    ("fails_at", "reply"), [("_aliases", (200, {"acknowledged": False})), ("_delete_by_query", (503, {}))]
)
def test_a_stopped_run_is_finished_without_reading_again(corpus, server_location, retrained, fails_at, reply):
    corpus.kibana.detect()
    whole = rows(seen(server_location, "findings"))
    with (
        proxied(server_location, lambda request: reply if fails_at in request.path else None) as url,
        pytest.raises(EngineError),
    ):
        Corpus(url, model=retrained, server=ServerSettings(patience=0)).kibana.detect()
    assert rows(seen(server_location, "findings")) == whole

    assert Corpus(server_location, model=retrained).kibana.detect().read == 0
    assert rows(seen(server_location, "findings")) == whole
    assert stored(server_location, "finding") == len(whole)


def test_an_index_may_be_named_by_an_alias_but_not_by_a_view(corpus, server_location, cli):
    call("PUT", f"{server_location}/_alias/{corpus.store.name}-current")
    Corpus(f"{server_location}-current").kibana.detect()
    assert len(methods(server_location)) == 2
    status, _, err = cli("search", "assay", "--index", f"{server_location}.paragraphs")
    assert (status, "is a view for Kibana" in err) == (1, True)


@pytest.mark.parametrize("command", ["detect", "synonyms"])
def test_it_needs_an_index_on_a_server(cli, command, tmp_path, server_location):
    Corpus(tmp_path / "index").index(example_files()[0])
    status, _, err = cli("kibana", command, "--index", tmp_path / "index")
    assert (status, "needs an index on a server" in err) == (2, True)
    status, _, err = cli("kibana", command, "--index", server_location)
    assert (status, "there is no index" in err) == (1, True)
