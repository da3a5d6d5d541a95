import pytest

from biopassage.indexer.readers.pdf.joining import Joiner

HYPHENATING = ["the pro-", "tein is a protein of the mem-", "brane; the membrane has a two-hybrid partner"]


@pytest.mark.parametrize(
    ("lines", "joined"),
    [
        (["it is phos-", "phorylated"], "it is phosphorylated"),
        (["a two-", "hybrid screen"], "a two-hybrid screen"),
        (["a membrane-", "tethered form"], "a membrane-tethered form"),
        (["actin-", "dependent"], "actin-dependent"),
        (["in-", "dependent"], "independent"),
        (["IL-", "2 and anti-", "Myc"], "IL-2 and anti-Myc"),
        (["GFP-", "fusion"], "GFP-fusion"),
        (["pre-", "and postnatal"], "pre- and postnatal"),
        (["ki\xad", "nase"], "kinase"),
        (["5–", "10 and/", "or -", "20"], "5–10 and/or - 20"),
        (["at https://example.org/my-", "data.", "We did"], "at https://example.org/my-data. We did"),
    ],
)
def test_breaks(lines, joined):
    assert Joiner(HYPHENATING + lines).join(lines) == joined


def test_a_document_that_breaks_no_words_keeps_its_hyphens():
    lines = ["a ring-", "forming protein"]
    assert Joiner(lines).join(lines) == "a ring-forming protein"
