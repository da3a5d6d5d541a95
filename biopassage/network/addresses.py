"""Where each outside service lives. `BIOPASSAGE_<NAME>_URL` points one at a mirror."""

import os

SERVICES = {
    "EUROPE_PMC": "https://www.ebi.ac.uk/europepmc/webservices/rest",
    "GO": "https://current.geneontology.org/ontology",
    "GO_SOURCE": "https://raw.githubusercontent.com/geneontology/go-ontology/master/src",
    "PSI_MI": "https://raw.githubusercontent.com/HUPO-PSI/psi-mi-CV/master",
    "MESH": "https://nlmpubs.nlm.nih.gov/projects/mesh/MESH_FILES/xmlmesh",
    "NCBI_GENE": "https://ftp.ncbi.nlm.nih.gov/gene/DATA/GENE_INFO",
    "POMBASE": "https://www.pombase.org/data/names_and_identifiers",
    "HGNC": "https://storage.googleapis.com/public-download-files/hgnc/tsv/tsv",
}


def address(service: str, path: str) -> str:
    base = os.environ.get(f"BIOPASSAGE_{service}_URL") or SERVICES[service]
    return f"{base.rstrip('/')}/{path}"
