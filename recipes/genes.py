"""The gene table, and the word counts that tell a name from an everyday word."""

from pathlib import Path

from biopassage.indexer.sources import read_articles
from biopassage.text.article import NEVER_EVIDENCE
from biopassage.vocab.proteins import store, usage
from biopassage.vocab.proteins.compiling import compile_genes

# An earlier file's symbol and name go first, so UniProt's Arabidopsis symbols precede TAIR's unranked ones.
FILES = [
    "genes/hgnc_complete_set.txt.gz",
    "genes/Homo_sapiens.gene_info.gz",
    "genes/Danio_rerio.gene_info.gz",
    "genes/Drosophila_melanogaster.gene_info.gz",
    "genes/mgi_entries.tsv.gz",
    "genes/rgd_entries.tsv.gz",
    "genes/SGD_features.tab.gz",
    "genes/pombe_gene_IDs_names.tsv.gz",
    "genes/c_elegans.PRJNA13758.WS273.geneIDs.txt.gz",
    "gaf/arabidopsis.gaf.gz",
    "genes/gene_aliases_20210930.txt.gz",
    "gaf/flybase.gaf.gz",
    "gaf/mgi.gaf.gz",
    "gaf/sgd.gaf.gz",
    "gaf/wormbase.gaf.gz",
    "gaf/mixed-species.gaf.gz",
]


def build(data: Path, folder: Path) -> None:
    compile_genes([data / file for file in FILES], folder / store.PART)
    texts = (
        " ".join(paragraph.text for paragraph in article.paragraphs if paragraph.kind not in NEVER_EVIDENCE)
        for article in read_articles([data / "corpus" / "elife.tar.xz"])
    )
    usage.compile_usage(texts, folder / usage.PART, "1,978 eLife articles")
