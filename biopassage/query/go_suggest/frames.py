"""The frames of GO's names, such as "negative regulation of X", which papers put in other words than GO does."""

import re
from enum import IntEnum
from functools import cache

from biopassage.text import tokens
from biopassage.vocab.ontology import Term
from biopassage.vocab.word_roots import roots


class Frame(IntEnum):
    PROCESS = 0
    REGULATION = 1
    RAISING = 2
    LOWERING = 3
    RESPONSE = 4
    CELL_RESPONSE = 5
    LOCATION = 6
    COMPLEX = 7
    BINDING = 8
    ACTIVITY = 9


_OPENINGS = {
    "regulation of ": Frame.REGULATION,
    "positive regulation of ": Frame.RAISING,
    "negative regulation of ": Frame.LOWERING,
    "response to ": Frame.RESPONSE,
    "cellular response to ": Frame.CELL_RESPONSE,
}
_REGULATING = r"^(?:(?:positive |negative |up[- ]?|down[- ]?)?regulation|activation|inhibition|stimulation) of "
_FILLER = r"^(?:cellular )?response to | (?:activity|process|stimulus|pathway)\b"

_CAUSES = "regulate control modulate required necessary essential role depend affect mediate"
_RESPONDS = "response induce treatment treated exposure stress upregulated downregulated expression tolerance sensitive"
_CUES = {
    Frame.PROCESS: "required necessary essential role defect mutant involved function fail impaired abnormal",
    Frame.REGULATION: _CAUSES,
    Frame.RAISING: "promote stimulate enhance activate positively facilitate potentiate induce required",
    Frame.LOWERING: "inhibit suppress repress negatively prevent antagonize attenuate restrict protect block limit",
    Frame.RESPONSE: _RESPONDS,
    Frame.CELL_RESPONSE: _RESPONDS,
    Frame.LOCATION: "localize colocalize located staining fluorescence gfp fraction enriched distribution "
    "immunoreactivity accumulate detected subcellular",
    Frame.COMPLEX: "complex subunit component copurify immunoprecipitate coimmunoprecipitate associate",
    Frame.BINDING: "bind interact immunoprecipitate coimmunoprecipitate pull hybrid affinity associate",
    Frame.ACTIVITY: "activity catalyze enzyme substrate recombinant purified assay vitro km",
}


def frame_of(term: Term) -> Frame:
    if term.branch == "cellular_component":
        return Frame.COMPLEX if "complex" in term.name else Frame.LOCATION
    if term.branch == "molecular_function":
        return Frame.BINDING if term.name.endswith("binding") else Frame.ACTIVITY
    return next((frame for opening, frame in _OPENINGS.items() if term.name.startswith(opening)), Frame.PROCESS)


def core_roots(name: str, frame: Frame) -> tuple[str, ...]:
    """What is left of a name or synonym without its frame.

    >>> core_roots("down-regulation of lipid biosynthetic process", Frame.LOWERING)
    ('lipid', 'biosynthet')
    """
    core = re.sub(_REGULATING, "", name) if Frame.REGULATION <= frame <= Frame.LOWERING else name
    return tuple(dict.fromkeys(roots(tokens.stems(re.sub(_FILLER, "", core)))))


@cache
def cue_roots(frame: Frame) -> frozenset[str]:
    """Words with which papers state a frame."""
    return frozenset(roots(tokens.stems(_CUES[frame])))
