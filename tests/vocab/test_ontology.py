import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from biopassage.errors import InputError, UsageError
from biopassage.model.folders import Model
from biopassage.text import tokens
from biopassage.vocab.name_index import NameIndex, name_phrases
from biopassage.vocab.ontology import Ontology, gene_ontology, psi_mi
from biopassage.vocab.ontology_compiler import compile_ontology
from biopassage.vocab.taxon_constraints import read_constraints
from tests.made_up_go import DIVISION, FURROW, OBO, REPAIR, Warnings


def compiled(folder, text=OBO, name="go.obo", **options):
    (folder / name).write_bytes(gzip.compress(text.encode()) if name.endswith(".gz") else text.encode())
    compile_ontology(folder / name, folder / f"{name}.sqlite", "GO", **options)
    return Ontology(folder / f"{name}.sqlite")


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    return compiled(tmp_path_factory.mktemp("ontology"))


def test_a_term_keeps_its_definitions_stems_but_not_the_sentence(small):
    term = small[DIVISION]
    assert (term.name, term.branch, term.synonyms) == ("cell division", "biological_process", (("fission", "BROAD"),))
    assert term.definition_stems == ("cell", "daughter", "split")
    assert small.part.sources == {"Gene Ontology": "2001-01-01"}
    assert [each.id for each in small if not each.annotatable] == [
        "GO:0000012",
        "GO:0000040",
        "GO:0000041",
        "GO:0008150",
    ]


def test_the_hierarchy_follows_is_a_and_part_of_only(small):
    assert small.ancestors(FURROW) == {DIVISION, "GO:0008150"}
    assert small.descendants(DIVISION) == [FURROW]
    assert small.descendants("GO:0008150") == [DIVISION, "GO:0000012", REPAIR, FURROW]
    assert small.descendants("GO:0008150", limit=2) == [DIVISION, "GO:0000012"]
    assert small.links("regulates") == [("GO:0000012", DIVISION)]
    assert small.ids[small.number(REPAIR)] == REPAIR


@pytest.mark.parametrize(
    "typed",
    [
        "GO:0000010",
        "go:10",
        "GO_0000010",
        " 10 ",
        "http://purl.obolibrary.org/obo/GO_0000010",
        "Cell-Division",
        "x (GO:0000010)",
    ],
)
def test_any_spelling_resolves_without_a_note(small, typed):
    assert small.resolve(typed) == (small[DIVISION], "")


@pytest.mark.parametrize(
    ("typed", "term", "note"),
    [
        ("GO:0000090", DIVISION, "was merged into cell division"),
        ("GO:0000040", DIVISION, "is obsolete and was replaced by cell division"),
        ("cleaving", DIVISION, "replaced by"),
        ("cortical pinching", FURROW, "by its exact synonym"),
    ],
)
def test_another_term_than_the_typed_one_comes_with_a_note(small, typed, term, note):
    found, said = small.resolve(typed)
    assert found.id == term
    assert note in said


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("GO:0000041", r"is obsolete; consider DNA repair \(GO:0000020\)"),
        ("GO:0000999", "has no term GO:0000999"),
        ("DNA repiar", r"did you mean DNA repair \(GO:0000020\)\?"),
        ("fission", "may mean cell division .*DNA repair"),
        ("GO:0000010, GO:0000020", "one GO term at a time"),
        ("%", "give its id or its name"),
    ],
)
def test_what_names_no_one_live_term_is_refused_with_advice(small, typed, message):
    with pytest.raises(UsageError, match=message):
        small.resolve(typed)


def test_completion_puts_beginnings_first_and_leaves_out_obsolete_terms(small):
    assert [term.id for term in small.complete("cell d")] == [DIVISION, "GO:0000012"]
    assert [term.id for term in small.complete("go:000001", 2)] == [DIVISION, FURROW]
    assert small.complete("mending") == small.complete("") == []


def test_the_name_index_finds_nested_names_and_synonyms(small):
    stems = tokens.stems("Regulation of cell divisions by cortical pinching, not mending")
    assert sorted(NameIndex(small).find(stems)) == [
        (DIVISION, "cell division", 2, 4),
        (FURROW, "cortical pinching", 5, 7),
        ("GO:0000012", "regulation of cell division", 0, 4),
    ]


@pytest.mark.parametrize(
    "line",
    [
        "creation_date: 2020-13-45T10:00:00Z",
        "xref: a b [[",
        'synonym: "fission" BROAD [a b"',
        "is_a: GO:0000777",
        "oops",
    ],
)
def test_a_faulty_line_costs_only_itself(tmp_path, small, line):
    text, progress = OBO.replace("alt_id: GO:0000090\n", f"alt_id: GO:0000090\n{line}\n"), Warnings()
    ontology = compiled(tmp_path, text, progress=progress)
    assert (list(ontology), ontology.links()) == (list(small), small.links())
    (message,) = progress.messages
    assert "go.obo, line 14:" in message


def test_a_file_as_people_save_it_gives_the_same_bytes(tmp_path):
    compiled(tmp_path)
    imports = OBO.replace("data-version", "import: missing.obo\ndate: 99:99:2020 10:00\ndata-version")
    compiled(tmp_path, "\ufeff" + imports.replace("\n", "\r\n"), "go.obo.gz")
    assert (tmp_path / "go.obo.gz.sqlite").read_bytes() == (tmp_path / "go.obo.sqlite").read_bytes()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<html/>", "not an OBO file"),
        (OBO.replace("GO:", "MI:"), "no GO terms"),
        (OBO.replace("is_obsolete: true", "is_obsolete: maybe"), "malformed is_obsolete"),
        (OBO.replace("alt_id: GO:0000090", f"is_a: {FURROW}"), "is its own ancestor"),
    ],
)
def test_a_fault_that_would_change_the_terms_stops_the_load(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        compiled(tmp_path, text)


def test_taxon_constraints_pass_down_and_through_groupings(tmp_path):
    taxa = "[Term]\nid: NCBITaxon:1\n" + "".join(
        f"[Term]\nid: NCBITaxon:{taxon}\nis_a: NCBITaxon:{parent}\n"
        for taxon, parent in [(2, 1), (3, 1), (4, 1), (20, 2)]
    )
    (tmp_path / "taxa.obo").write_text(
        taxa + "[Term]\nid: NCBITaxon_Union:9\nunion_of: NCBITaxon:2\nunion_of: NCBITaxon:3\n"
    )
    (tmp_path / "only.tsv").write_text(f"defined_class\ttaxon\n{DIVISION}\tNCBITaxon:Union_9\n")
    (tmp_path / "never.tsv").write_text(f"defined_class\ttaxon\n{FURROW}\tNCBITaxon:3\n")
    constraints = read_constraints(tmp_path / "only.tsv", tmp_path / "never.tsv", [tmp_path / "taxa.obo"])
    ontology = compiled(tmp_path, constraints=constraints)
    assert [ontology.allowed_in(FURROW, taxon) for taxon in (20, 3, 4, 999)] == [True, False, False, None]
    assert ontology.allowed_in(DIVISION, 3)
    assert ontology.allowed_in("GO:0000012", 4)  # `regulates` passes nothing down


def test_the_default_ontologies():
    go, methods = Model().load(gene_ontology), Model().load(psi_mi)
    assert {go.resolve(typed)[0].id for typed in ("go:4672", "protein kinase")} == {"GO:0004672"}
    assert go.resolve("actin cytoskeleton organisation") == (go["GO:0030036"], "")
    assert go.resolve("apoptosis")[0].name == "apoptotic process"
    assert [go.allowed_in("GO:0015979", taxon) for taxon in (9606, 3702)] == [False, True]  # photosynthesis
    assert {methods.resolve(typed)[0].id for typed in ("two-hybrid", "Y2H", "mi:18")} == {"MI:0018"}
    with pytest.raises(UsageError, match=r"did you mean two hybrid \(MI:0018\)"):
        methods.resolve("two hybird")


@given(st.lists(st.sampled_from(["regul", "of", "cell", "divis", "fission", "dna", "repair", "x"]), max_size=12))
def test_the_name_index_finds_what_trying_every_name_does(small, stems):
    live = [term for term in small if not term.obsolete]
    assert sorted(NameIndex(small).find(stems)) == sorted(
        (term.id, name, first, first + len(phrase))
        for term in live
        for phrase, name in name_phrases(term).items()
        for first in range(len(stems))
        if tuple(stems[first : first + len(phrase)]) == phrase
    )
