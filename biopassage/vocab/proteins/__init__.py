"""Proteins: their names in the gene tables, and their mentions in articles."""

from biopassage.vocab.proteins.genes import Gene
from biopassage.vocab.proteins.matcher import Mention
from biopassage.vocab.proteins.protein import Protein
from biopassage.vocab.proteins.resolving import complete_protein, resolve_protein
from biopassage.vocab.proteins.tagger import NamedProtein, proteins_named

__all__ = [
    "Gene",
    "Mention",
    "NamedProtein",
    "Protein",
    "complete_protein",
    "proteins_named",
    "resolve_protein",
]
