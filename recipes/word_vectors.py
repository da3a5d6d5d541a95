"""Word vectors, from articles that have no gold labels."""

from itertools import chain
from pathlib import Path

from biopassage.indexer.sources import read_articles
from biopassage.model.folders import Model
from biopassage.training.word_vectors import Cooccurrence, count_stems, write_word_vectors
from biopassage.vocab.ontology import gene_ontology

TEXTS = (
    "corpus/elife.tar.xz",
    "corpus/mixed-jats.tar.xz",
    "corpus/pmc-bioc-json.tar.xz",
    "corpus/pubmed20n0014.xml.gz",
    "weak/abstracts.pubtator.gz",
    "bc4go/unlabelled.tar.xz",
)


def counted(data: Path, folder: Path) -> Cooccurrence:
    gold = {article.id for article in read_articles([data / "bc4go" / "articles"])}
    articles = chain.from_iterable(read_articles([data / name]) for name in TEXTS)
    return count_stems((each for each in articles if each.id not in gold), Model(folder).load(gene_ontology))


def build(data: Path, folder: Path) -> None:
    sources = Model(folder).load(gene_ontology).part.sources | {"texts": ", ".join(TEXTS)}
    write_word_vectors(counted(data, folder), folder, sources)
