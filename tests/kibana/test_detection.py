from biopassage.kibana.detection import studied_proteins
from biopassage.model.folders import Model
from biopassage.text.analysed import AnalysedArticle
from tests.made_up import article, paragraph


def chosen(*paragraphs):
    title = paragraph("A made-up study of human cells", "title", "title")
    found = studied_proteins(Model(), AnalysedArticle(article("made-up", title, *paragraphs)))
    return [[protein.name for protein in proteins] for proteins in found]


def naming(name, times, **where):
    return paragraph(f"The {name} protein was depleted from human cells. " * times, **where)


def test_proteins_named_in_passing_or_as_reagents_are_not_facets():
    studied, main = chosen(
        naming("CDC42", 1, kind="abstract", section="abstract"),
        naming("RAC1", 24),
        naming("PAK1", 6),
        naming("RHOA", 5),
        naming("TP53", 4),
        naming("GAPDH", 30, section="methods"),
    )
    assert studied == ["RAC1", "PAK1", "RHOA", "CDC42"]
    assert main == ["RAC1", "PAK1", "CDC42"]


def test_aliases_count_towards_one_symbol():
    assert chosen(naming("TP53", 3), naming("p53", 3)) == [["TP53"], ["TP53"]]


def test_only_the_five_most_named_get_suggestions():
    names = ["CDC42", "RAC1", "PAK1", "RHOA", "TP53", "BRCA1"]
    assert chosen(*(naming(name, 12 - rank) for rank, name in enumerate(names))) == [names, names[:5]]


def test_an_article_without_proteins():
    assert chosen(paragraph("Drivers slow down in fog.")) == [[], []]
