"""GO with its taxon constraints, and PSI-MI."""

from pathlib import Path

from biopassage.vocab.ontology import GO_PART, PSI_MI_PART
from biopassage.vocab.ontology_compiler import compile_ontology
from biopassage.vocab.taxon_constraints import read_constraints


def build(data: Path, folder: Path) -> None:
    sources = data / "ontologies"
    taxa = sources / "taxon-constraints"
    constraints = read_constraints(
        taxa / "only_in_taxon.tsv",
        taxa / "never_in_taxon.tsv",
        [taxa / "ncbitaxon_import.obo.gz", taxa / "go-taxon-groupings.obo.gz"],
    )
    compile_ontology(sources / "psi-mi.obo", folder / PSI_MI_PART, "MI")
    compile_ontology(sources / "go-2024-09-08.obo.gz", folder / GO_PART, "GO", constraints)
