import pytest

from biopassage.errors import UsageError
from biopassage.text import tokens
from biopassage.vocab.species import SPECIES, SPECIES_PHRASES, resolve_taxon, species_name, species_of
from tests.made_up import article, paragraph


@pytest.mark.parametrize("typed", ["9606", " taxon:9606", "NCBITaxon:9606", "txid9606", "Human", "homo  sapiens"])
def test_a_taxon_is_typed_in_many_ways(typed):
    assert resolve_taxon(typed) == 9606


def test_a_strain_is_its_species_and_any_other_id_passes():
    assert resolve_taxon("559292") == resolve_taxon("4932") == resolve_taxon("budding yeast")
    assert species_name(resolve_taxon("1234567")) == "taxon:1234567"


def test_a_mistyped_species_gets_a_suggestion():
    with pytest.raises(UsageError, match=r"did you mean Drosophila melanogaster \(7227\)"):
        resolve_taxon("Drosophilla")
    with pytest.raises(UsageError, match="NCBI taxon id"):
        resolve_taxon("0")


def test_every_name_of_a_species_is_a_phrase_of_its_own():
    for species in SPECIES.values():
        for name in (species.latin, species.abbreviated, *species.common):
            assert SPECIES_PHRASES[tuple(tokens.words(name))] == species


@pytest.mark.parametrize(
    "reagent",
    [
        "We used mouse anti-GFP and a mouse monoclonal antibody, then goat anti-mouse and anti-rabbit sera.",
        "A yeast two-hybrid screen and a second yeast two-hybrid assay found it.",
        "It was expressed in E. coli, and purified from Escherichia coli BL21.",
        "Cells grew in fetal bovine serum with rabbit reticulocyte lysate.",
    ],
)
def test_reagents_are_not_studied_species(reagent):
    assert species_of(article("a", reagent, reagent, "HeLa cells were imaged here.")) == (9606,)


def test_the_main_species_comes_first():
    made = article(
        "a",
        paragraph("Flies and mice need it. Drosophila lacking it die, as do knockout mice.", "abstract", "abstract"),
        title="A made-up gene of D. melanogaster",
    )
    assert species_of(made) == (7227, 10090)


def test_fission_yeast_is_not_budding_yeast():
    assert species_of(article("a", "The yeast cells grew well.", title="Made-up work on fission yeast")) == (4896,)


def test_an_article_may_name_none():
    assert species_of(article("a", "Nothing lives here.")) == species_of(article("empty")) == ()
