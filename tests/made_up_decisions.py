"""A made-up article, and annotations of it, for tests of reviewing."""

from biopassage import Corpus
from biopassage.curation.annotation import Annotation
from biopassage.curation.quotes import quote_of
from biopassage.indexer.pipeline import index_articles
from tests.made_up import article

CDC42, PAK1 = "UniProtKB:P60953", "UniProtKB:Q13153"
ACTIN, MEMBRANE, GTPASE, BINDING, ARP23 = "GO:0030036", "GO:0005886", "GO:0003924", "GO:0005515", "GO:0005885"
DEPLETED = "In human cells depleted of CDC42, the actin cytoskeleton was disorganized (Figure 1)."
PULLED = "GST-CDC42 retained PAK1 in a pull-down assay."
# The first letter is two UTF-16 units and four bytes, but one code point.
ARTICLE = article(
    "spreading",
    f"𝛼-Actinin marked the human HeLa cells. {DEPLETED} Filopodia were lost.",
    f"{PULLED} GST alone did not.",
    title="Made-up spreading",
    pmid="PMID:101",
)


def sentence(paragraph, number, of=ARTICLE):
    return quote_of(of, paragraph, *of.paragraphs[paragraph].sentences[number])


def annotation(of=ARTICLE, **changes):
    """A valid one, unless changed."""
    fields = {"protein": "CDC42", "gene": CDC42, "taxon": "9606", "term": ACTIN, "evidence_code": "IMP"}
    return Annotation(**{"article": of.id, "quotes": (sentence(0, 1, of),), **fields, **changes})


def corpus_of(*articles, model=None):
    """Give a loaded `model` to save the time of loading another."""
    corpus = Corpus.in_memory(workers=1)
    corpus.model = model or corpus.model
    index_articles(corpus.store, articles)
    return corpus
