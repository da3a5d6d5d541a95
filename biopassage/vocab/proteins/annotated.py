"""The genes that a GAF file annotates."""

from pathlib import Path

from biopassage.vocab.gaf import GafFile
from biopassage.vocab.proteins.genes import normal_gene_id
from biopassage.vocab.proteins.records import Record, record


def annotated_genes(path: Path) -> list[Record]:
    """The best studied come first, so that of a gene's several accessions the main one leads."""
    records: dict[tuple[object, ...], Record] = {}
    references: dict[tuple[object, ...], set[str]] = {}
    for row in GafFile(path):
        if row.object_type.endswith("complex"):
            continue
        key: tuple[object, ...] = row.database, row.id, row.symbol, row.name, row.synonyms, row.product_form
        if key not in records:
            own = f"{row.database}:{row.id}"
            loci = [name for name in (row.symbol, *row.synonyms) if normal_gene_id(name).startswith("AGI_")]
            name = "" if row.database == "SGD" else row.name  # SGD puts a sentence there
            found = record(row.taxon, row.symbol or row.id, name, row.synonyms, [own, *loci[:1], row.product_form])
            if not normal_gene_id(own):
                found.ids.insert(0, "".join(own.split()))
            records[key], references[key] = found, set()
        if row.evidence_code != "ND":
            references[key].update(row.references[:1])
    for key, found in records.items():
        found.annotations = len(references[key])
    return sorted(records.values(), key=lambda found: -found.annotations)
