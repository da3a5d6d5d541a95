"""Made-up articles with labelled method passages, as BioC. `[0018|…]` marks a passage of MI:0018."""

import re
from xml.sax.saxutils import escape

_MARK = re.compile(r"\[(\w+)\|(.*?)\]")

TEMPLATE = [
    "Cells need {a} to divide. [0018|To find its partners, we ran a yeast two-hybrid screen with {a} as bait. "
    "One prey clone encoded {b} (Figure 1).] Growth of the mutant was slow.",
    "[0007|FLAG-{a} was immunoprecipitated with an anti-FLAG antibody. {b} was in the bound fraction (Figure 2).]",
    "[0096|In a pull-down assay, {b} bound GST-{a} on glutathione beads, but not GST alone (Figure 3).] "
    "Next we turned to the phenotype.",
    "Others have solved a crystal structure of a distant relative (Smith et al., 2001).",
    "The mutant grew well in rich medium. Its spores were viable.",
]


def write_bioc(path, *paragraphs, pmid="", types=()):
    """One document, whose passages are of type `paragraph` after the first few `types`."""
    passages, offset, count = [], 0, 0
    for number, marked in enumerate(paragraphs):
        text, annotations = _MARK.sub(r"\2", marked), ""
        for mark in _MARK.finditer(marked):
            start = len(_MARK.sub(r"\2", marked[: mark.start()]))
            annotations += (
                f'<annotation id="{count}"><infon key="type">ExperimentalMethod</infon>'
                f'<infon key="PSIMI">{mark[1]}</infon><location offset="{offset + start}" length="{len(mark[2])}"/>'
                f"<text>{escape(mark[2])}</text></annotation>"
            )
            count += 1
        named = f'<infon key="article-id_pmid">{pmid}</infon>' * bool(pmid and not number)
        kind = types[number] if number < len(types) else "paragraph"
        passages.append(
            f'<passage>{named}<infon key="type">{kind}</infon><offset>{offset}</offset>'
            f"<text>{escape(text)}</text>{annotations}</passage>"
        )
        offset += len(text) + 1
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        f"<collection><source/><date/><key/><document><id>{path.stem}</id>{''.join(passages)}</document></collection>",
        encoding="utf-8",
    )
    return path


def write_gold(folder):
    """Three articles with three passages each."""
    for number, (a, b) in enumerate([("Abc1", "Def2"), ("Ghi3", "Jkl4"), ("Mno5", "Pqr6")], 1):
        paragraphs = [each.format(a=a, b=b) for each in TEMPLATE]
        types = ["front", "title_1"]
        write_bioc(folder / f"a{number}.xml", "A made-up article", "Results", *paragraphs, pmid=number, types=types)
    return folder
