"""The likeliest evidence code for a passage."""

import numpy as np

from biopassage.query.go_evidence.cues import ASSAYS
from biopassage.query.go_evidence.layout import Array
from biopassage.query.go_evidence.reading import Case
from biopassage.query.go_evidence.weights import CODES
from biopassage.vocab.ontology import Ontology

_CATALYTIC_ACTIVITY = "GO:0003824"


def allowed_codes(ontology: Ontology, term: str) -> list[str]:
    """GO's rules keep IEP to processes, and IPI from catalytic activities."""
    barred = {
        "IEP": ontology[term].branch != "biological_process",
        "IPI": term == _CATALYTIC_ACTIVITY or _CATALYTIC_ACTIVITY in ontology.ancestors(term),
    }
    return [code for code in CODES if not barred.get(code)]


def code_features(case: Case, sentences: range, usual: Array) -> dict[str, float]:
    """`usual` is the share of each code among the term's annotations."""
    layout = case.layout
    place = layout.paragraph_of[sentences[0]]
    found = {"bias": 1.0, f"term is a {case.wording.kind}": 1.0}
    found |= {f"usually {code}": share**0.5 for code, share in zip(CODES, usual, strict=True)}
    for cue in (*ASSAYS, "control"):
        counts = layout.cues[cue]
        found[f"{cue} in passage"] = np.log1p(counts[sentences].sum())
        found[f"{cue} in paragraph"] = case.reading.general.paragraphs[f"cues: {cue}"][place]
        found[f"{cue} in article"] = np.sqrt(counts.mean())
    return found
