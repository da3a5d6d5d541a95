from math import log2

import pytest

from biopassage.model.folders import Model
from biopassage.query.methods.tables import Settings
from biopassage.training.methods.labels import read_gold
from biopassage.training.methods.tiers import learn_tables, tf_rf
from biopassage.vocab.ontology import psi_mi
from tests.made_up_methods import write_bioc

ONTOLOGY = psi_mi(Model())


def test_tf_rf_as_worked_by_hand():
    weights = tf_rf({"y2h": [["bait", "bait", "cell"], ["bait"]], "pull": [["cell"], ["cell", "cell"], ["gst"]]})
    assert weights["y2h"] == pytest.approx({"bait": 3 * log2(2 + 2 / 1), "cell": 1 * log2(2 + 1 / 2)})
    assert weights["pull"] == pytest.approx({"cell": 3 * log2(2 + 2 / 1), "gst": 1 * log2(2 + 1 / 1)})


@pytest.fixture
def gold(tmp_path):
    for protein in ("Abc1", "Def2"):
        write_bioc(
            tmp_path / f"{protein}.xml",
            f"[0096|A pull-down of {protein} used glutathione resin.]",
            f"[0096|{protein} and {protein} cells on the glutathione resin.]",
            "Cells and more cells, cells, cells.",
            f"[0007|{protein} on flag agarose.]",
        )
    return read_gold([tmp_path])


def test_tiers_take_the_words_that_find_passages_and_not_names_proteins_or_misleading_words(gold):
    tables = learn_tables(gold, ONTOLOGY, Settings()).methods
    table = tables["MI:0096"]
    assert {"glutathione", "resin"} <= set(table.tier1)
    assert not {"pull-down", "abc1", "def2", "the", "cells"} & {*table.tier1, *table.tier2}
    assert "flag" in tables["MI:0019"].tier1 and not tables["MI:0007"].tier1


def test_only_labelled_empties_the_other_tables(gold):
    tables = learn_tables(gold, ONTOLOGY, Settings(), only_labelled=True).methods
    assert sorted(method for method, table in tables.items() if table.names) == ["MI:0019", "MI:0096"]
