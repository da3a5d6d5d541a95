"""The query tables of `methods --system paper`."""

from pathlib import Path

from biopassage.model.folders import Model
from biopassage.query.methods.tables import PART, Settings, write_tables
from biopassage.training.methods.labels import read_gold
from biopassage.training.methods.tiers import learn_tables
from biopassage.vocab.ontology import psi_mi

GOLD_SOURCE = {"Method passages of Aydın, Hüsünbeyi and Özgür": "2017"}


def build(data: Path, folder: Path) -> None:
    ontology = psi_mi(Model(folder))
    tables = learn_tables(read_gold([data / "methods" / "gold"]), ontology, Settings())
    tables.sources.update(GOLD_SOURCE)
    write_tables(tables, ontology, folder / PART)
