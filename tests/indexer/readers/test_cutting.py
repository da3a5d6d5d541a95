import gzip
import pickle
import re

import pytest

from biopassage.indexer import limits
from biopassage.indexer.readers import cutting
from tests.indexer.readers.samples import FORMS, many

PMIDS = list(range(101, 131))


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("size", [150, 333, 1000])
def test_a_file_reads_alike_whole_and_in_pieces(read, monkeypatch, form, size):
    whole = read(many(form, PMIDS))
    monkeypatch.setattr(cutting, "PIECE_BYTES", size)
    parted = read(many(form, PMIDS))
    assert whole.pmids == PMIDS
    assert len({article.name for article in whole.articles}) == len(PMIDS)
    assert (parted.articles, parted.errors, parted.notices) == (whole.articles, [], [])
    assert len(parted.pieces) > 1
    assert pickle.loads(pickle.dumps(parted.pieces)) == parted.pieces


@pytest.mark.parametrize("form", FORMS)
def test_one_article_larger_than_a_piece_keeps_the_files_name(read, monkeypatch, form):
    monkeypatch.setattr(cutting, "PIECE_BYTES", 40 if form in ("medline", "pubtator") else 100)
    assert read(many(form, [1])).article.name == "paper"


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("size", [1000, 1_000_000])
def test_a_bad_record_costs_no_other(read, monkeypatch, form, size):
    monkeypatch.setattr(cutting, "PIECE_BYTES", size)
    records = many(form, PMIDS).encode().split(b" bound")
    reading = read(b" bound".join(records[:20]) + b"\xff" + b" bound".join(records[20:]))
    assert reading.pmids == [pmid for pmid in PMIDS if pmid != 120]
    assert "paper.xml, record 20: " in reading.error


@pytest.mark.parametrize("lost", ["<PubmedArticle>", "</PubmedArticle>"])
def test_a_record_that_lost_a_tag_costs_no_other(read, lost):
    reading = read(many("pubmed", [1, 2, 3]).replace(lost, "", 1))
    assert reading.pmids == [2, 3]
    assert "record 1: not well-formed" in reading.error


@pytest.mark.parametrize("size", [1000, 1_000_000])
@pytest.mark.parametrize("form", [form for form in FORMS if "json" in form])
def test_a_json_document_without_passages_is_reported(read, monkeypatch, form, size):
    monkeypatch.setattr(cutting, "PIECE_BYTES", size)
    for pmid in (101, 115):
        reading = read(re.sub(rf'"d{pmid}",\s+"passages"', '"d", "other"', many(form, PMIDS)))
        assert reading.pmids == [each for each in PMIDS if each != pmid]
        assert "not BioC" in reading.error


@pytest.mark.parametrize("form", [form for form in FORMS if form not in ("medline", "pubtator")])
@pytest.mark.parametrize("size", [1000, 1_000_000])
def test_a_truncated_file_gives_its_whole_records_and_an_error(read, monkeypatch, form, size):
    monkeypatch.setattr(cutting, "PIECE_BYTES", size)
    reading = read(many(form, PMIDS).rpartition("Cdc42 bound")[0])
    assert reading.pmids == PMIDS[:-1]
    assert "paper.xml" in reading.error


def test_positions_count_bytes_on_disk(read, monkeypatch, tmp_path):
    monkeypatch.setattr(cutting, "PIECE_BYTES", 50_000)
    reading = read(gzip.compress(many("pubmed", range(1, 3000)).encode(), 0))
    positions = [piece.position for piece in reading.pieces]
    assert positions == sorted(positions)
    assert positions[0] < positions[-1] == (tmp_path / "paper.xml").stat().st_size


@pytest.mark.parametrize("form", FORMS)
def test_the_size_limit_binds_an_article_and_not_its_file(read, monkeypatch, form):
    monkeypatch.setattr(cutting, "PIECE_BYTES", 200)
    monkeypatch.setattr(limits, "RECORD_BYTES", 1200)
    assert read(many(form, PMIDS)).pmids == PMIDS
    assert "over the limit" in read(many(form, [1]).replace("bound", "bound " * 500)).error
