"""Roots: stems with the Latin, Greek and British variants that Porter leaves apart brought together.

>>> roots(tokens.stems("the nuclear localisation of mitochondria in apoptotic vesicles"))
['nucle', 'local', 'mitochondr', 'apoptot', 'vesicl']
>>> roots(tokens.stems("nucleus localization mitochondrion apoptosis vesicular"))
['nucle', 'local', 'mitochondr', 'apoptot', 'vesicl']
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from biopassage.text import tokens
from biopassage.vocab.stop_words import STOP_STEMS

# The first ending that fits is rewritten, if at least four letters stand before it.
_ENDINGS = (
    ("our", "or"),
    ("is|isat", ""),
    ("(?<=cyt)osi?", ""),
    ("(?<=[aeoy])si|(?<=ly)[sz]", "t"),
    ("xi", "ct"),
    ("cular", "cl"),
    ("ular|ulu|ulum", "ul"),
    ("(?<=[el])ar|(?<=r)ion|(?<=at)ori?", ""),
    ("ium|ia|ial|um|u|a|i|ae|ic|al", ""),
)
_ENDING = re.compile("(?<=[a-z]{4})(?:" + "|".join(f"({ending})" for ending, _ in _ENDINGS) + ")$")

# Each group's words share the first one's root.
_IRREGULAR = """
bind bound; synapse synaptic; presynapse presynaptic; postsynapse postsynaptic; cortex cortical; cell cellular;
embryo embryonic embryogenesis; larva larval larvae; growth grow grew grown; death die died dying; signal signalling;
response respond responsive; cytoskeleton cytoskeletal; cytoplasm cytoplasmic; cilium cilia ciliary; muscle muscular;
regulation regulator regulatory; transcription transcribe; secretion secretory; division divide; adhesion adhere;
fusion fuse; repression repressor; inhibition inhibitor inhibitory; maintenance maintain; defense defence;
olfaction olfactory; locomotion locomotor locomotory; development developmental; stoma stomata stomatal;
flower floral; leaf leaves; fungus fungal fungi; virus viral; bacterium bacterial bacteria; epidermis epidermal;
calcium ca2; sodium na; potassium k; magnesium mg2; zinc zn2; stability stabilize stabilise stabilization;
biosynthetic biosynthesis synthesis synthesize synthesise; metabolic metabolism; catabolic catabolism;
ubiquitination ubiquitylation ubiquitinylation; chromosome chromosomal; assembly assemble; neuron neuronal;
immunity immune; inflammation inflammatory; perception perceive; cleavage cleave; heart cardiac; kidney renal;
liver hepatic; testis testes testicular; ovary ovarian; retina retinal; apex apical; glia glial;
reproduction reproductive
"""


def _regular(stem: str) -> str:
    match = _ENDING.search(stem)
    return stem[: match.start()] + _ENDINGS[match.lastindex - 1][1] if match and match.lastindex else stem


@lru_cache(1)
def _irregular() -> dict[str, str]:
    groups = (tokens.stems(group) for group in _IRREGULAR.split(";"))
    return {stem: _regular(group[0]) for group in groups for stem in group}


@lru_cache(200_000)
def root(stem: str) -> str:
    """Empty for a function word."""
    return "" if stem in STOP_STEMS else _irregular().get(stem) or _regular(stem)


def roots(stems: Iterable[str]) -> list[str]:
    """The roots of the content words, in order."""
    return list(filter(None, map(root, stems)))
