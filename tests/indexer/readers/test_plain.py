import textwrap

import pytest

PROSE = "Cdc42 bound Ste20 in each of the assays that we tried, and it did so only when it was loaded with GTP. " * 2
BLOCKS = [
    "Made up",
    "Abstract",
    PROSE,
    PROSE,
    "Results",
    "Cdc42 binds",
    PROSE,
    "Figure 1. A blot.",
    "References",
    "Li.",
]
EXPECTED = [
    *(("title", "title"), ("heading", "abstract"), ("abstract", "abstract"), ("body", "introduction")),
    *(("heading", "results"), ("heading", "results"), ("body", "results"), ("caption", "results")),
    *(("reference", "other"), ("reference", "other")),
]


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(BLOCKS),
        "\r\n\r\n".join(BLOCKS),
        "\n\n".join(textwrap.fill(block, 60) for block in BLOCKS),
        "\n\n".join(block if "." in block else f"## {block}" for block in BLOCKS),
    ],
)
def test_text_reads_alike_however_it_is_laid_out(read, text):
    paragraphs = read(text, "paper.txt").article.paragraphs
    assert [each.text for each in paragraphs] == [block.strip() for block in BLOCKS]
    assert [(each.kind, each.section) for each in paragraphs] == EXPECTED
    assert paragraphs[7].label == "Figure 1"


def test_a_note_of_one_sentence_is_body_text(read):
    assert read("Cdc42 bound Ste20.\n", "note.txt").texts("body") == ["Cdc42 bound Ste20."]


def test_another_encoding_is_named_with_its_line(read):
    assert "paper.txt, line 2: not UTF-8" in read("One\nFörster".encode("cp1252"), "paper.txt").error
