import pytest

from biopassage.errors import InputError
from biopassage.indexer import limits
from biopassage.indexer.readers.outline import Outline


def placed(*blocks):
    """The section of each block but the headings, or its kind if it is never evidence."""
    outline = Outline("paper")
    for block in blocks:
        if block.startswith("#"):
            outline.heading(block.strip("# "), block.count("#"))
        elif block.startswith("Figure"):
            outline.add_float("A blot.", "caption", label=block)
        else:
            outline.add(block)
    pairs = zip(blocks, outline.finish(), strict=True)
    return [each.section if each.sentences else each.kind for block, each in pairs if not block.startswith("#")]


@pytest.mark.parametrize(
    ("blocks", "sections"),
    [
        (["a", "b", "c"], ["introduction", "results", "results"]),
        (["a", "b", "# Results", "c"], ["introduction", "introduction", "results"]),
        (["a", "# Cdc42 binds", "b", "# Methods", "c"], ["introduction", "results", "methods"]),
        (["# Introduction", "a", "# A review's topic", "b"], ["introduction", "other"]),
        (["# Methods", "## Background", "a", "## Funding", "b", "## Strains", "c"], ["methods", "back", "methods"]),
        (["# Results", "a", "# Summary", "b"], ["results", "discussion"]),
        (["# Abstract", "## Methods", "a"], ["abstract"]),
        (["# References", "a", "Figure 2", "b", "# Methods", "c"], ["reference", "results", "reference", "methods"]),
        (["# Author response", "## Results", "a", "Figure 9"], ["back", "back"]),
        (["# Methods", "a", "Figure 1", "Figure 2"], ["methods", "results", "results"]),
        (["# Results", "Figure 1", "a", "# Discussion", "b", "Figure 2"], ["results"] * 2 + ["discussion"] * 2),
    ],
)
def test_paragraphs_get_their_sections(blocks, sections):
    assert placed(*blocks) == sections


@pytest.mark.parametrize("limit", ["PARAGRAPH_CHARACTERS", "ARTICLE_CHARACTERS", "ARTICLE_PARAGRAPHS"])
def test_limits_are_named(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 4)
    assert placed("four") == ["introduction"]
    with pytest.raises(InputError, match=r"paper: .* over the limit of 4 "):
        placed(*["fives"] * 5)
