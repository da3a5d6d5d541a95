import pytest

from biopassage import Corpus
from biopassage.errors import InputError, ModelError
from biopassage.model.folders import BUNDLED, Model
from biopassage.query.methods import lexicon, tables
from biopassage.query.methods.editable import read_editable
from biopassage.vocab.ontology import DETECTION_METHODS, psi_mi
from tests.made_up import write_jats

ONTOLOGY = psi_mi(Model())
READERS = {tables.PART: tables.read_tables, lexicon.PART: lexicon.read_lexicon}


def test_every_detection_method_has_a_table_and_the_file_round_trips(tmp_path):
    read = tables.read_tables(BUNDLED / tables.PART, ONTOLOGY)
    assert set(read.methods) == set(ONTOLOGY.descendants(DETECTION_METHODS))
    assert all(table.names for table in read.methods.values())
    tables.write_tables(read, ONTOLOGY, tmp_path / "again.toml")
    assert tables.read_tables(tmp_path / "again.toml", ONTOLOGY) == read


def test_no_phrase_of_the_lexicon_is_shadowed_by_an_earlier_one():
    listed = read_editable(BUNDLED / lexicon.PART, lexicon.FORMAT, lexicon.LexiconFile)
    for wordings in lexicon.Lexicon(listed).wordings.values():
        for spelling in {each.as_written for each in wordings}:
            assert len({each.method for each in wordings if each.as_written == spelling}) == 1, wordings


@pytest.mark.parametrize(("system", "part"), [("paper", tables.PART), ("best", lexicon.PART)])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_users_edit_takes_effect_however_it_was_saved(tmp_path, system, part, encoding):
    source = write_jats(tmp_path / "a.xml", "We showed binding by a Fishing-Rod assay (Figure 1).")
    (tmp_path / "model").mkdir()
    text = 'format = 1\r\n[methods."MI:0096"]\r\nnames = ["fishing-rod"]\r\n'
    (tmp_path / "model" / part).write_bytes(text.encode(encoding))
    assert not Corpus.from_files(source).methods(system=system)
    assert [hit.term for hit in Corpus.from_files(source, model=tmp_path / "model").methods(system=system)] == [
        "MI:0096"
    ]


@pytest.mark.parametrize("part", READERS)
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('format = "1"', "must begin with `format = 1`"),
        ("", "must begin with `format = 1`"),
        ("format = 1\nnames = [oops]", r"not valid TOML: .*line 2"),
        ('format = 1\n[methods."MI:0096"]\nnmaes = []', "under MI:0096: .*unknown field `nmaes`"),
        ('format = 1\n[methods."MI:0096"]\nnames = "pull"', "under MI:0096: Expected `array`"),
        ("format = 1\n[methods.pulldown]", "under pulldown: "),
        ('format = 1\n[methods."MI:9999"]', "MI:9999 is not an experimental interaction detection method"),
    ],
)
def test_a_mistake_names_its_file_and_place(tmp_path, part, text, message):
    (tmp_path / part).write_text(text)
    with pytest.raises(InputError, match=f"{part}: .*{message}"):
        READERS[part](tmp_path / part, ONTOLOGY)


@pytest.mark.parametrize("part", READERS)
def test_a_newer_format_is_refused(tmp_path, part):
    (tmp_path / part).write_text("format = 2")
    with pytest.raises(ModelError, match="format 2"):
        READERS[part](tmp_path / part, ONTOLOGY)


def test_an_id_that_psi_mi_retired_is_no_mistake(tmp_path):
    retired = next(term.id for term in ONTOLOGY if term.obsolete)
    (tmp_path / "t.toml").write_text(f'format = 1\n[methods."{retired}"]\nnames = ["old"]')
    assert retired not in tables.read_tables(tmp_path / "t.toml", ONTOLOGY).methods


@pytest.mark.parametrize(
    ("entry", "message"),
    [(f'names = ["{"a|b " * 40}"]', "more than 1000 phrases"), ('yields_to = ["MI:9999"]', "yields to MI:9999")],
)
def test_mistakes_that_only_a_lexicon_can_hold(tmp_path, entry, message):
    (tmp_path / "l.toml").write_text(f'format = 1\n[methods."MI:0096"]\n{entry}')
    with pytest.raises(InputError, match=message):
        lexicon.read_lexicon(tmp_path / "l.toml", ONTOLOGY)
