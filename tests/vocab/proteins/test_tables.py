"""The tables written here are made up."""

import gzip

import pytest

from biopassage.errors import InputError
from biopassage.model.folders import Model
from biopassage.vocab.proteins import resolve_protein
from biopassage.vocab.proteins.compiling import compile_genes
from biopassage.vocab.proteins.tables import read_gene_table

HGNC = 'hgnc_id\tsymbol\tname\talias_symbol\tuniprot_ids\nHGNC:999991\tZORK1\tzork, big\t"ZK1|QUX"\tQ0ZZZ1\n'
GENE_INFO = (
    "#tax_id\tGeneID\tSymbol\tSynonyms\tdbXrefs\tdescription\n9606\t99999991\tZORK1\tZRK\tHGNC:HGNC:999991\tzork\n"
)
GAF = "!gaf-version: 2.2\nXen\tX-1\tzork\tenables\tGO:0005515\tPMID:1\tIDA\t\tF\tZork\tzk"
GAF += "\tprotein\ttaxon:8355\t20200101\tX\t\t\n"
FLAT = """\
ID   ZORK1_HUMAN   Reviewed;   9 AA.
AC   Q0ZZZ1; Q0ZZZ2;
DE   RecName: Full=Zork {ECO:0000305};
DE            Short=ZK;
DE   Contains:
DE     RecName: Full=Zorklet;
GN   Name=ZORK1; Synonyms=ZK1,
GN   QUX;
OX   NCBI_TaxID=9606;
DR   HGNC; HGNC:999991; ZORK1.
//
"""
XML = """<uniprot xmlns="http://uniprot.org/uniprot"><entry><accession>Q0ZZZ1</accession><accession>Q0ZZZ2</accession>
<protein><recommendedName><fullName>Zork</fullName><shortName>ZK</shortName><ecNumber>1.1.1.1</ecNumber>
</recommendedName></protein><gene><name>ZORK1</name><name>ZK1</name><name>QUX</name></gene>
<organism><dbReference id="9606"/></organism><dbReference type="HGNC" id="HGNC:999991"/></entry></uniprot>"""
ENTRY = 9606, "ZORK1", "Zork", ["ZK1", "QUX", "ZK"], ["UniProtKB:Q0ZZZ1", "UniProtKB:Q0ZZZ2", "HGNC:999991"]


@pytest.fixture
def table(tmp_path):
    def write(content, name="table"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write


def rows(path):
    return [(each.taxon, each.symbol, each.name, each.aliases, each.ids) for each in read_gene_table(path)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (HGNC, (9606, "ZORK1", "zork, big", ["ZK1", "QUX"], ["HGNC:999991", "UniProtKB:Q0ZZZ1"])),
        (GENE_INFO, (9606, "ZORK1", "zork", ["ZORK1", "ZRK"], ["NCBIGene:99999991", "HGNC:999991"])),
        (GAF, (8355, "zork", "Zork", ["zk"], ["Xen:X-1"])),
        (FLAT, ENTRY),
        (XML, ENTRY),
        (
            "My genes\n\nSymbol;Taxon;Aliases;ID\n;;;\nzq1;4577.0;a1|b2;My:1\n",
            (4577, "zq1", "", ["a1", "b2"], ["My:1"]),
        ),
    ],
)
def test_each_kind_reads_alike_however_it_is_saved(table, text, expected):
    assert rows(table(text)) == [expected]
    assert rows(table("\ufeff" + text.replace("\n", "\r\n"))) == [expected]
    if text not in (GAF, XML):
        assert rows(table(text.encode("utf-16"))) == [expected]
    assert rows(table(gzip.compress(text.encode()), "table.gz")) == [expected]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("just\tsome\ntext\there\n", "not a gene table"),
        (HGNC.replace("ZORK1", "1-Mar"), "line 2: the symbol '1-Mar' is a date"),
        (GENE_INFO.replace("9606", "man"), "line 2: cannot read this row's taxon"),
        (HGNC.replace("zork, big", '"zork\nbig"'), "line 2: a quoted cell"),
        (FLAT.removesuffix("//\n"), "cut short"),
        (XML[:-20], "not well-formed"),
        (gzip.compress(HGNC.encode())[:-12], "ended before"),
        (HGNC.split("\n")[0], "holds no genes"),
    ],
)
def test_a_bad_table_is_named_with_its_cause(table, tmp_path, content, message):
    with pytest.raises(InputError, match=f"table.*{message}"):
        compile_genes([table(content)], tmp_path / "genes.sqlite")
    assert not (tmp_path / "genes.sqlite").exists()


def test_the_user_s_tables_merge_and_go_before_the_model_s(table, about):
    own = "symbol,taxon,aliases,id\nCDC42,human,Zq42,HGNC:1736\n"
    model = Model(genes=[table(HGNC, "a"), table(GENE_INFO, "b"), table(own, "c")])
    gene = resolve_protein(model, "99999991").gene_in(about("human", "Text."))
    assert (gene.symbol, gene.id, gene.aliases) == ("ZORK1", "UniProtKB:Q0ZZZ1", ("ZK1", "QUX", "zork", "ZRK"))
    article = about("human", "Zq42 binds.", "Cell division cycle 42 binds.")
    assert list(resolve_protein(model, "CDC42").mentions(article)) == [0, 1]


def test_a_missing_table_is_named(tmp_path):
    with pytest.raises(InputError, match="absent"):
        resolve_protein(Model(genes=[tmp_path / "absent"]), "CDC42")


def test_compiling_is_repeatable_and_an_update_keeps_old_names(table, tmp_path, about):
    files = [table(HGNC, "a"), table(GAF, "b")]
    for name in ("old", "again"):
        assert compile_genes(files, tmp_path / name) == 2
    assert (tmp_path / "old").read_bytes() == (tmp_path / "again").read_bytes()
    assert compile_genes([table(HGNC.replace("ZORK1", "NEW1"))], tmp_path / "genes.sqlite", base=tmp_path / "old") == 2
    assert resolve_protein(Model(tmp_path), "ZORK1").gene_in(about("human", "Text.")).symbol == "NEW1"


def test_real_uniprot_text_and_xml_agree(public_data):
    flat, xml = (rows(public_data / "genes" / "swissprot" / f"multi_ex.{kind}") for kind in ("txt", "xml"))
    assert len(flat) == 8
    assert [(*row[:3], row[4][0]) for row in flat] == [(*row[:3], row[4][0]) for row in xml]
