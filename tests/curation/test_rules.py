import pytest

from biopassage.curation.rules import problems_of
from biopassage.vocab.ontology import gene_ontology
from tests.made_up_decisions import ARP23, BINDING, CDC42, GTPASE, MEMBRANE, PAK1, annotation

PHOTOSYNTHESIS, SELF_BINDING = "GO:0015979", "GO:0042802"


def checked(review, **changes):
    return review.check(annotation(**{"reference": "PMID:101", **changes}))


@pytest.mark.parametrize(
    ("changes", "field", "message"),
    [
        ({"term": "GO:0000005"}, "term", "obsolete"),
        ({"term": "GO:0008150"}, "term", "is a root"),
        ({"term": "GO:0009987"}, "term", "not for annotation"),
        ({"term": "actin cytoskeleton organizaton"}, "term", "did you mean actin cytoskeleton organization"),
        ({"term": PHOTOSYNTHESIS}, "term", "rule out photosynthesis in Homo sapiens"),
        ({"term": "MI:0915"}, "term", "not an experimental detection method"),
        ({"relation": "enables"}, "relation", "such as involved_in"),
        ({"term": ARP23, "relation": "located_in"}, "relation", "such as part_of"),
        ({"evidence_code": ""}, "evidence_code", "choose"),
        ({"evidence_code": "IEA"}, "evidence_code", "choose"),
        ({"evidence_code": "IPI"}, "with_from", "IPI needs"),
        ({"evidence_code": "IGI"}, "with_from", "IGI needs"),
        *(
            ({"evidence_code": code, "with_from": (PAK1,)}, "with_from", "must have no")
            for code in ("IDA", "TAS", "NAS")
        ),
        ({"evidence_code": "IGI", "with_from": ("no such gene",)}, "with_from", "not a database id"),
        ({"evidence_code": "IEP", "term": MEMBRANE}, "evidence_code", "processes only"),
        ({"evidence_code": "IPI", "term": GTPASE, "with_from": (PAK1,)}, "evidence_code", "catalytic"),
        ({"evidence_code": "IPI", "term": SELF_BINDING, "with_from": (PAK1,)}, "with_from", "the gene itself"),
        ({"negated": True, "term": BINDING}, "negated", "NOT cannot"),
        ({"reference": ""}, "reference", "PMID or DOI"),
        ({"reference": "PMC123"}, "reference", "not a PMID or a DOI"),
        ({"reference": "10.1000/a|b"}, "reference", "give the PMID"),
        ({"protein": "Quib7", "gene": ""}, "gene", "database id"),
        ({"protein": "Quib7", "gene": "Quib 7"}, "gene", "DATABASE:ID"),
        ({"protein": "", "gene": "DB:1"}, "protein", "symbol"),
        ({"protein": "PAK1"}, "gene", "is CDC42, not PAK1"),
        ({"taxon": "mouse"}, "taxon", "a gene of Homo sapiens"),
        ({"taxon": "mose"}, "taxon", "did you mean Mus musculus"),
        ({"taxon": "", "gene": "DB:1"}, "taxon", "give the species"),
        ({"quotes": ()}, "quotes", "sentences"),
    ],
)
def test_each_broken_rule_is_named_at_its_field(review, changes, field, message):
    (problem,) = checked(review, **changes).problems
    assert (problem.field, problem.blocks) == (field, True)
    assert message in problem.message


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"evidence_code": "IEP"},
        {"term": PHOTOSYNTHESIS, "negated": True},
        {"term": BINDING, "evidence_code": "IPI", "with_from": (PAK1,)},
        {"term": SELF_BINDING, "evidence_code": "IPI", "with_from": (CDC42,)},
        {"term": GTPASE, "relation": "contributes_to"},
        {"term": "two hybrid", "reference": "", "protein": "", "gene": "", "taxon": ""},
    ],
)
def test_what_the_rules_allow(review, changes):
    assert checked(review, **changes).problems == ()


def test_an_unknown_lineage_is_not_checked_and_stops_nothing(review):
    (problem,) = checked(review, term=PHOTOSYNTHESIS, gene="DB:1", taxon="987654321").problems
    assert "not checked" in problem.message
    assert not problem.blocks


def test_a_term_that_a_later_release_merged_is_not_exported_as_it_is(review, model):
    ontology = model.load(gene_ontology)
    merged = next(old for old in sorted(ontology.successors) if old not in ontology and ontology.current(old))
    (problem,) = problems_of(model, annotation(term=merged, reference="PMID:101"))
    assert f"was merged into {ontology[ontology.current(merged)].name}" in problem.message


@pytest.mark.parametrize(
    ("term", "relation"),
    [(GTPASE, "enables"), ("DNA repair", "involved_in"), (ARP23, "part_of"), (MEMBRANE, "located_in")],
)
def test_each_kind_of_term_has_its_default_relation(review, term, relation):
    assert checked(review, term=term).annotation.relation == relation


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ({"protein": "", "gene": "p60953", "taxon": ""}, {"protein": "CDC42", "gene": CDC42, "taxon": "9606"}),
        ({"gene": "", "taxon": "mouse"}, {"protein": "Cdc42", "gene": "MGI:MGI:106211", "taxon": "10090"}),
        ({"gene": "", "taxon": "Saccharomyces cerevisiae"}, {"gene": "SGD:S000004219", "taxon": "559292"}),
        ({"protein": "G25K"}, {"protein": "CDC42"}),
        ({"protein": "G25K", "gene": ""}, {"gene": ""}),
        ({"with_from": (" PAK1 | q13153|mgi:106211 , CDC42",)}, {"with_from": (PAK1, f"MGI:MGI:106211,{CDC42}")}),
        ({"reference": " https://doi.org/10.1000/X "}, {"reference": "doi:10.1000/x"}),
        ({"reference": "123"}, {"reference": "PMID:123"}),
        ({"protein": "a\tb\nc\x1b", "gene": "DB:1"}, {"protein": "a b c"}),
        ({"term": "two hybrid", "negated": True}, {"term": "MI:0018", "negated": False, "evidence_code": ""}),
    ],
)
def test_what_is_typed_becomes_ids(review, typed, expected):
    tidy = checked(review, **typed).annotation
    assert {field: getattr(tidy, field) for field in expected} == expected
    assert review.check(tidy).annotation == tidy
