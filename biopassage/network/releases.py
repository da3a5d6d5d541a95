"""The files that make up the current release of each vocabulary."""

import datetime
from collections.abc import Iterable
from pathlib import Path

from biopassage.network.addresses import address
from biopassage.network.client import Client, NetworkError
from biopassage.network.downloads import download, forget

GENE_TABLES = {
    9606: [("HGNC", "hgnc_complete_set.txt"), ("NCBI_GENE", "Mammalia/Homo_sapiens.gene_info.gz")],
    10090: [("NCBI_GENE", "Mammalia/Mus_musculus.gene_info.gz")],
    10116: [("NCBI_GENE", "Mammalia/Rattus_norvegicus.gene_info.gz")],
    7955: [("NCBI_GENE", "Non-mammalian_vertebrates/Danio_rerio.gene_info.gz")],
    7227: [("NCBI_GENE", "Invertebrates/Drosophila_melanogaster.gene_info.gz")],
    6239: [("NCBI_GENE", "Invertebrates/Caenorhabditis_elegans.gene_info.gz")],
    4932: [("NCBI_GENE", "Fungi/Saccharomyces_cerevisiae.gene_info.gz")],
    4896: [("POMBASE", "gene_IDs_names.tsv")],
    3702: [("NCBI_GENE", "Plants/Arabidopsis_thaliana.gene_info.gz")],
}
"""By taxon, the naming authority first."""
CONSTRAINT_TABLES = ("only_in_taxon.tsv", "never_in_taxon.tsv")
TAXONOMIES = ("ncbitaxon_import.obo", "go-taxon-groupings.obo")


def go(client: Client) -> Path:
    return download(client, address("GO", "go.obo"))


def constraint_tables(client: Client) -> list[Path]:
    return [download(client, address("GO_SOURCE", f"taxon_constraints/{name}")) for name in CONSTRAINT_TABLES]


def taxonomies(client: Client) -> list[Path]:
    """Those that GO still keeps: they are by-products of its build, which no release promises."""
    found = (_if_there(client, address("GO_SOURCE", f"ontology/imports/{name}")) for name in TAXONOMIES)
    return [path for path in found if path]


def psi_mi(client: Client) -> Path:
    return download(client, address("PSI_MI", "psi-mi.obo"))


def mesh(client: Client) -> Path:
    """The file is named for its year, which turns over some weeks before or after the calendar's."""
    year = datetime.date.today().year
    for name in (f"desc{year}.gz", f"desc{year + 1}.gz", f"desc{year - 1}.gz"):
        if path := _if_there(client, address("MESH", name)):
            with path.open("rb") as file:
                if file.read(2) == b"\x1f\x8b":
                    return path
            forget(path)  # a "not found" page, sent as a success
    raise NetworkError(f"found no MeSH release for {year - 1} to {year + 1}; download one and pass it with --mesh")


def gene_tables(client: Client, taxa: Iterable[int]) -> list[Path]:
    return [download(client, address(service, path)) for taxon in taxa for service, path in GENE_TABLES[taxon]]


def _if_there(client: Client, url: str) -> Path | None:
    try:
        return download(client, url)
    except NetworkError as error:
        if error.status == 404:
            return None
        raise
