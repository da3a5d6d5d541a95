"""Words that tell what kind of statement a sentence makes, and what kind of experiment it reports."""

from functools import cache

from biopassage.text import tokens

CUES = {
    "figure": "fig figure figures figs",
    "table": "table",
    "citation": " ".join(map(str, range(1950, 2050))),  # `layout` adds references by number
    "authors": "we our",
    "conclusion": "suggest indicate conclude together thus therefore demonstrate consistent",
    "purpose": "whether determine investigate examine test assess address ask",
    "finding": "found observed showed revealed detected displayed exhibited resulted caused",
    "hedge": "may might could possible possibly likely would perhaps",
    "earlier work": "previously known reported been recently studies",
    "past": "was were",
    "present": "is are",
    "denial": "not no nor neither",
    "change": "increased decreased reduced higher lower enhanced elevated fold significantly compared",
    "control": "wild wt control",
    "sequence": "sequence homology identity phylogenetic conserved alignment amino predicted cdna cloned",
    "mutant": "mutant rnai knockdown sirna shrna depletion knockout null loss deletion phenotype defects allele "
    "overexpression transgenic silencing",
    "genetics": "double suppressed rescue triple enhanced genetic synergistic epistatic background heterozygous",
    "expression": "expression mrna transcript induced induction upregulated pcr northern levels treatment",
    "location": "localized localised gfp staining fluorescence fusion confocal immunofluorescence colocalized "
    "fraction signal antibody microscopy labeled",
    "binding": "interact bind bound hybrid immunoprecipitated coimmunoprecipitated pull gst bifc",
    "enzyme": "activity purified recombinant vitro assay substrate enzyme km incubated",
}
ASSAYS = ("mutant", "genetics", "expression", "location", "binding", "enzyme", "change")
"""The cues whose worth depends on the kind of term."""
USUAL_ASSAYS = {
    "component": ("location",),
    "binding": ("binding",),
    "function": ("enzyme",),
    "response": ("expression", "mutant"),
    "process": ("mutant", "genetics"),
}
"""By the kind of term."""


@cache
def cue_stems() -> dict[str, frozenset[str]]:
    return {cue: frozenset(tokens.stems(words)) for cue, words in CUES.items()}


@cache
def cue_bits() -> dict[str, int]:
    """For each stem, a bit for each cue that has it, in the order of `CUES`."""
    bits: dict[str, int] = {}
    for bit, stems in enumerate(cue_stems().values()):
        for stem in stems:
            bits[stem] = bits.get(stem, 0) | 1 << bit
    return bits
