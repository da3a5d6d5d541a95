import pytest

from biopassage.text.sections import part_of


@pytest.mark.parametrize(
    ("heading", "part"),
    [
        ("Results and Discussion", "results"),
        ("III. RESULTS:", "results"),
        ("2.1 Materials\n and methods", "methods"),
        ("STAR★Methods", "methods"),
        ("Supplemental Experimental Procedures", "methods"),
        ("Background", "introduction"),
        ("Concluding remarks", "discussion"),
        ("Supporting Information", "supplement"),
        ("Authors’ contributions", "back"),
        ("Literature Cited", "reference"),
        ("Loss of Rho results in slow growth", None),
        ("A method to tag Cdc42", None),
        ("Background fluorescence is low", None),
        ("Reference genes", None),
    ],
)
def test_headings_name_their_parts(heading, part):
    assert part_of(heading) == part
