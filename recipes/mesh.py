"""MeSH synonyms and compound terms."""

from pathlib import Path

from biopassage.vocab import mesh
from biopassage.vocab.mesh_compiler import compile_mesh


def build(data: Path, folder: Path) -> None:
    compile_mesh(data / "mesh" / "descriptors.tsv.gz", folder / mesh.PART, "INDRA's table of 30,764 descriptors")
