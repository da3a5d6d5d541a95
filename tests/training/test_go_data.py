import pytest

from biopassage.errors import InputError
from biopassage.model.folders import Model
from biopassage.training.folds import split_into_folds
from biopassage.training.go_data import MOST_TERMS, read_go_data
from biopassage.vocab.ontology import gene_ontology
from tests.made_up_go import Warnings, bioc, gaf_row, gold_passage, write_article

KINASE, REPAIR, MERGED, OBSOLETE = "GO:0004672", "GO:0006281", "GO:0019952", "GO:0000005"
TEXTS = ["A made-up article", "Cdc42 acts. It is busy. So it binds.", "Rac1 sits idle."]


def read(folder, rows=(), gold=(), progress=None):
    for pmid in (1, 2, 3):
        write_article(folder / "articles" / f"{pmid}.xml", pmid, TEXTS)
    (folder / "a.gaf").write_text("".join(rows))
    (folder / "gold.xml").write_text(bioc(1, gold))
    paths = [folder / "a.gaf"] * bool(rows), [folder / "articles"], [folder / "gold.xml"] * bool(gold)
    return read_go_data(Model(), *paths, progress or Warnings())


def test_only_what_a_paper_showed_is_a_label(tmp_path):
    rows = [gaf_row("a", KINASE, 1, code) for code in ("IEA", "IBA", "ND")]
    rows += [gaf_row("a", KINASE, 1, qualifier="NOT|enables"), gaf_row("a", OBSOLETE, 1), gaf_row("a", MERGED, 2)]
    data = read(tmp_path, [*rows, gaf_row("a", REPAIR, 99)])
    assert [(text.article.id, text.terms) for text in data.texts] == [("PMID:2", {"GO:0022414"})]
    wanted = {"GAF rows": 7, "rows left out: NOT": 1, "labels": 2, "articles joined to labels by PMID": 1}
    assert wanted.items() <= data.report.items()


def test_a_high_throughput_paper_swamps_nothing(tmp_path):
    terms = Model().load(gene_ontology).descendants(KINASE, MOST_TERMS + 1)
    rows = [gaf_row(f"g{number}", REPAIR, 1) for number in range(500)] + [gaf_row("a", term, 2) for term in terms]
    assert [(text.article.id, text.terms) for text in read(tmp_path, rows).texts] == [("PMID:1", {REPAIR})]


def test_a_tested_article_leaves_no_text_gold_or_gaf_row(tmp_path):
    gold = [gold_passage(1000, "Cdc42(998)", KINASE, "IDA", "Cdc42 acts.", (1000, 11))]
    data = read(tmp_path, [gaf_row("a", REPAIR, 1), gaf_row("a", REPAIR, 2)], gold)
    assert data.texts[0].terms == {KINASE, REPAIR}
    rest = data.without({"PMID:1"})
    assert ([label.pmid for label in rest.labels], [text.article.id for text in rest.texts]) == (["PMID:2"],) * 2
    assert rest.gold == []


@pytest.mark.parametrize(
    ("offset", "quote", "locations", "paragraph", "spans"),
    [
        (1000, "It is busy.", [(1012, 11)], 1, ((12, 23),)),
        (1000, "It is busy.", [(1003, 11)], 1, ((12, 23),)),
        (1000, "Cdc42 acts. So it binds.", [(1000, 11), (1024, 12)], 1, ((0, 11), (24, 36))),
        (1000, "Cdc42 acts. So it binds.", [(1003, 11), (1020, 12)], 1, ((0, 11), (24, 36))),
        (1000, "Rac1 sits idle.", [(2000, 15)], 2, ((0, 15),)),
    ],
    ids=["right", "wrong offset", "two locations", "two wrong locations", "wrong passage"],
)
def test_gold_is_placed_by_its_quote(tmp_path, offset, quote, locations, paragraph, spans):
    (gold,) = read(tmp_path, gold=[gold_passage(offset, "Cdc42(998)", KINASE, "IDA", quote, *locations)]).gold
    assert [(each.paragraph, each.spans) for each in gold.annotations] == [(paragraph, spans)]


def test_gold_genes_terms_and_queries(tmp_path):
    entries = [
        ("CDC42(998)", KINASE, "IDA"),
        ("G25K(998)", MERGED, "NONE"),
        ("G25K(998)", OBSOLETE, "IDA"),
        ("Nameless", REPAIR, "IMP"),
        ("Nameless", "", "IMP"),
    ]
    progress = Warnings()
    (gold,) = read(
        tmp_path, gold=[gold_passage(1000, *each, "It is busy.") for each in entries], progress=progress
    ).gold
    cdc42, nameless = gold.terms()
    assert (cdc42.names, cdc42.taxon, nameless.taxon, gold.taxon) == (("G25K", "CDC42"), 9606, None, 9606)
    assert gold.terms() == {cdc42: {KINASE, "GO:0022414"}, nameless: {REPAIR}}
    assert list(gold.evidence()) == [(cdc42, KINASE), (nameless, REPAIR)]
    assert "1 with an obsolete or unknown term, 1 with no gene or no GO id" in progress.messages[0]


def test_gold_without_its_article_is_an_error(tmp_path):
    write_article(tmp_path / "2.xml", 2, TEXTS)
    (tmp_path / "gold.xml").write_text(bioc(1, []))
    with pytest.raises(InputError, match="document '1', which is not among the articles"):
        read_go_data(Model(), [], [tmp_path / "2.xml"], [tmp_path / "gold.xml"])


def test_folds_part_the_articles_whatever_their_order():
    ids = [f"PMID:{number}" for number in range(23)]
    folds = split_into_folds(ids)
    assert folds == split_into_folds(reversed(ids))
    assert sorted(map(len, folds)) == [4, 4, 5, 5, 5]
    assert frozenset().union(*folds) == set(ids)


def test_every_bc4go_annotation_is_placed(public_data):
    progress, folder = Warnings(), public_data / "bc4go"
    gold = read_go_data(Model(), [], [folder / "articles"], [folder / "annotations"], progress).gold
    assert (len(gold), sum(len(each.evidence()) for each in gold)) == (100, 747)
    assert "quote" not in progress.messages[0]
