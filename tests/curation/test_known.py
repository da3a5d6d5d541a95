import pytest

from tests.made_up_decisions import ACTIN, annotation

CYTOSKELETON, POLYMERISATION = "GO:0007010", "GO:0030041"  # above and below ACTIN


def row(term, reference="PMID:7", code="IDA", relation="involved_in", gene="UniProtKB\tP60953\tCDC42"):
    return f"{gene}\t{relation}\t{term}\t{reference}\t{code}\t\tP\t\t\tprotein\ttaxon:9606\t20240101\tMadeUp\t\t\n"


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([row(ACTIN)], ("same term", "PMID:7")),
        ([row(ACTIN), row(ACTIN, "DB_REF:1|PMID:101")], ("this article", "PMID:101")),
        ([row(POLYMERISATION)], ("more specific", "PMID:7")),
        ([row(ACTIN, "GO_REF:0000002", "IEA"), row(POLYMERISATION)], ("more specific", "PMID:7")),
        ([row(CYTOSKELETON)], None),
        ([row(CYTOSKELETON, relation="NOT|involved_in")], ("opposite", "PMID:7")),
        ([row(POLYMERISATION, relation="NOT|involved_in")], None),
        ([row(ACTIN, gene="NCBIGene\t998\tother")], ("same term", "PMID:7")),
        ([row(ACTIN, gene="OwnDB\t1\tCDC42")], ("same term", "PMID:7")),
        ([row(ACTIN, gene="UniProtKB\tQ13153\tCDC42")], None),
    ],
)
def test_what_the_curators_gaf_already_has_is_marked(corpus, tmp_path, rows, expected):
    (gaf := tmp_path / "own.gaf").write_text("".join(rows))
    known = corpus.review(tmp_path / "decisions", gaf=[gaf]).check(annotation(reference="PMID:101")).known
    assert (known and (known.match, known.reference)) == expected
