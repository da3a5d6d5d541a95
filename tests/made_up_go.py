"""A made-up ontology, annotations and gold for the GO tests."""

import random
from xml.sax.saxutils import escape

from biopassage.progress import Progress
from biopassage.training.go import GoSources

DIVISION, FURROW, REPAIR, GRANULE = "GO:0000010", "GO:0000011", "GO:0000020", "GO:0000030"
OBO = """format-version: 1.2
data-version: releases/2001-01-01

[Term]
id: GO:0008150
name: biological_process
namespace: biological_process

[Term]
id: GO:0000010
name: cell division
namespace: biological_process
alt_id: GO:0000090
def: "The splitting of a cell into daughter cells." [PMID:1]
synonym: "fission" BROAD []
is_a: GO:0008150 ! biological_process

[Term]
id: GO:0000011
name: furrow ingression
namespace: biological_process
synonym: "cortical pinching" EXACT []
relationship: part_of GO:0000010

[Term]
id: GO:0000012
name: regulation of cell division
namespace: biological_process
subset: gocheck_do_not_annotate
is_a: GO:0008150
relationship: regulates GO:0000010

[Term]
id: GO:0000020
name: DNA repair
namespace: biological_process
synonym: "fission" BROAD []
is_a: GO:0008150

[Term]
id: GO:0000030
name: polar granule
namespace: cellular_component
synonym: "germ speck" RELATED []

[Term]
id: GO:0000031
name: granule rim
namespace: cellular_component
relationship: part_of GO:0000030

[Term]
id: GO:0000040
name: obsolete cleaving
is_obsolete: true
replaced_by: GO:0000090

[Term]
id: GO:0000041
name: obsolete mending
is_obsolete: true
consider: GO:0000020
"""
CUES = {
    DIVISION: "the spindle midzone and the contractile ring collapsed in anaphase",
    REPAIR: "irradiation left broken chromosomes and unresolved lesions in Escherichia coli",
}
_FILLER = "samples were grown overnight and then washed stained counted imaged twice with fresh cold buffer".split()  # noqa: SIM905


class Warnings(Progress):
    def __init__(self):
        self.messages = []

    def warn(self, message):
        self.messages.append(message)


def gaf_row(symbol, term, pmid, code="IMP", qualifier="involved_in"):
    cells = ["DB", symbol, symbol, qualifier, term, f"PMID:{pmid}", code, "", "P", "", "", "protein", "taxon:6239"]
    return "\t".join([*cells, "20240101", "Lab", "", ""]) + "\n"


def bioc(pmid, passages):
    return f"<collection><document><id>{pmid}</id>{''.join(passages)}</document></collection>"


def write_article(path, pmid, texts):
    """Passage i starts at offset 1000 * i; the first is the title."""
    kinds = [f'<infon key="article-id_pmid">{pmid}</infon><infon key="type">front</infon>']
    kinds += ['<infon key="type">paragraph</infon>'] * (len(texts) - 1)
    passages = [
        f"<passage>{kind}<offset>{1000 * number}</offset><text>{escape(text)}</text></passage>"
        for number, (kind, text) in enumerate(zip(kinds, texts, strict=True))
    ]
    path.parent.mkdir(exist_ok=True)
    path.write_text(bioc(pmid, passages), encoding="utf-8")


def gold_passage(offset, gene, term, code, quote, *locations):
    infons = {"gene": gene, "go-term": f"a name|{term}", "goevidence": code}
    inside = "".join(f'<infon key="{key}">{value}</infon>' for key, value in infons.items())
    inside += "".join(f'<location offset="{start}" length="{length}"/>' for start, length in locations)
    return f'<passage><offset>{offset}</offset><annotation id="1">{inside}<text>{quote}</text></annotation></passage>'


def write_corpus(folder):
    """60 abstracts with GAF rows and 12 full texts with gold. Each shows one of `CUES`, which never names its term."""
    chance, terms = random.Random(0), list(CUES)

    def filler():
        return " ".join(chance.choices(_FILLER, k=40)).capitalize() + "."

    rows, abstracts = [], []
    for pmid in range(1, 61):
        term = terms[pmid % 2]
        rows.append(gaf_row(f"Zorp{pmid}", term, pmid))
        abstracts.append(f"{pmid}|t|A made-up abstract\n{pmid}|a|{filler()} Without Zorp{pmid}, {CUES[term]}.\n\n")
    (folder / "gold").mkdir()
    for pmid in range(101, 113):
        term = terms[pmid % 2]
        finding = f"Without Quib7, {CUES[term]}."
        texts = ["A made-up article", f"We cloned Quib7. {filler()}", finding, f"Without Quib8, {CUES[terms[0]]}."]
        write_article(folder / "articles" / f"{pmid}.xml", pmid, texts)
        gold = gold_passage(2000, "Quib7(q7)", term, "IMP", finding, (2000, len(finding)))
        (folder / "gold" / f"{pmid}.xml").write_text(bioc(pmid, [gold]))
    (folder / "labels.gaf").write_text("".join(rows))
    (folder / "abstracts.pubtator").write_text("".join(abstracts))
    (folder / "go.obo").write_text(OBO)
    return GoSources(
        gaf=[folder / "labels.gaf"],
        articles=[folder / "abstracts.pubtator", folder / "articles"],
        gold=[folder / "gold"],
        ontology=folder / "go.obo",
    )


def arguments(sources):
    return [*sources.articles, "--gaf", *sources.gaf, "--gold", *sources.gold, "--ontology", sources.ontology]
