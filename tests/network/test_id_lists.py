import pytest
from hypothesis import given
from hypothesis import strategies as st

from biopassage.errors import InputError
from biopassage.network.id_lists import ids_in

IDS = ["PMID:11111111", "PMC222", "doi:10.5555/a;2-b"]


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", name="ids.txt"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return ids_in(tmp_path / name)

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "11111111\nPMC222\n10.5555/A;2-B",
        'My papers\r\n\r\n# to curate\r\n"PMID: 11111111" # first\r\n pmc222\r\nhttps://doi.org/10.5555/a;2-b\r\n',
        "11111111, PMC222, doi:10.5555/a;2-b\n",
        "1.1111111E+07\nhttps://pmc.ncbi.nlm.nih.gov/articles/PMC222/\n10.5555/a;2-b",
        'Export\nid;PubMed ID;PMCID;DOI\n1;11111111.0;PMC9;\n2;n/a;222;\n;;;\n3;;;"10.5555/a;2-b"\n',
        "Year\tArticle\n2001\t11,111,111\n2002\tPMC222\n2003\t10.5555/a;2-b\n",
    ],
)
def test_lists_as_people_save_them(read, text, encoding):
    assert read(text, encoding) == IDS


@pytest.mark.parametrize(
    "text",
    [
        "",
        "A made-up article\nDOI\n10.5555/a\nAbc1 binds Xyz2.\nIt does so in vitro.\nAnd in vivo.",
        "12|t|A title\n12|a|An abstract.\n12\t0\t4\tAbc1\tGene\t5\n12\t5\t9\tXyz2\tGene\t6\n",
        "12|t|A title\n12|a|An abstract.\n" + "12\t0\t4\tAbc1\tGene\t5\n" * 40,
        "PMID- 12\nTI  - A title\n",
        "<article>\n12\n13\n</article>",
        "3.14\n2.71\n",
    ],
)
def test_other_files_are_no_lists(read, text):
    assert read(text) is None


def test_a_bad_entry_is_passed_on_rather_than_dropped(read):
    assert read("1.23E+07\n11111111\nsee notes\nPMC222\n") == ["1.23E+07", IDS[0], "see notes", IDS[1]]


@pytest.mark.parametrize(
    ("text", "name", "cause"),
    [
        ("11111111\t2001\n22222222\t2002\n", "ids.tsv", "line 1: cannot tell which column"),
        ("id,title\n1,First\n2,Second\n", "ids.csv", "may only number the rows"),
        ("PK\x03\x04", "ids.xlsx", "save it as"),
    ],
)
def test_doubt_is_never_settled_by_fetching(read, text, name, cause):
    with pytest.raises(InputError, match=cause):
        read(text, name=name)


@given(st.lists(st.integers(1, 99_999_999), min_size=1), st.sampled_from(["", "PMID\n"]), st.sampled_from("\n\r"))
def test_round_trip(tmp_path_factory, numbers, header, end):
    path = tmp_path_factory.getbasetemp() / "ids.txt"
    path.write_bytes((header + end.join(map(str, numbers))).encode())
    assert ids_in(path) == [f"PMID:{number}" for number in numbers]
