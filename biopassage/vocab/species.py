"""The species that papers commonly name, and which of them an article studies."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import compress, count
from typing import NamedTuple

from biopassage.errors import UsageError
from biopassage.text import tokens
from biopassage.text.article import Article
from biopassage.text.phrases import Phrase

HUMAN, MOUSE, RAT, FLY, YEAST, FISSION_YEAST, E_COLI = 9606, 10090, 10116, 7227, 4932, 4896, 562
MAMMALS = (HUMAN, MOUSE, RAT)
"""The three whose genes are named in step."""


class Species(NamedTuple):
    taxon: int
    """The NCBI Taxonomy id."""
    latin: str
    common: tuple[str, ...]
    """Other names for the species itself."""
    signs: tuple[str, ...]
    """Words that point to it without naming it, such as cell lines and strains."""

    @property
    def abbreviated(self) -> str:
        genus, epithet = self.latin.split(" ", 1)
        return f"{genus[0]}. {epithet}"


_TABLE = """\
9606|Homo sapiens|human,humans|patients,hela,hek293,hek293t,293t,hek,u2os,hct116,mcf7,mcf,jurkat,rpe1,huvec,huvecs,\
a549,hepg2,k562,sy5y,hescs,participants,volunteers
10090|Mus musculus|mouse,mice,murine|c57bl,balb,mefs,mef,3t3,nih3t3,c2c12,littermates,mescs
10116|Rattus norvegicus|rat,rats|sprague,wistar,pc12,h9c2
7227|Drosophila melanogaster|drosophila,fruit fly,fruit flies|fly,flies,bloomington,imaginal
6239|Caenorhabditis elegans||worm,worms,ngm,op50,dauer
7955|Danio rerio|zebrafish|hpf
4932|Saccharomyces cerevisiae|budding yeast,baker's yeast,yeast|ypd,w303,by4741,s288c
4896|Schizosaccharomyces pombe|fission yeast|
3702|Arabidopsis thaliana|arabidopsis,thale cress|
4577|Zea mays|maize|b73
4530|Oryza sativa|rice|
562|Escherichia coli||
8355|Xenopus laevis|xenopus,african clawed frog|
8364|Xenopus tropicalis||
9031|Gallus gallus|chicken,chickens,chick|dt40
9913|Bos taurus|cattle,cow,cows,bovine|
9823|Sus scrofa|pig,pigs,porcine,swine|
9615|Canis familiaris|dog,dogs,canine|mdck
9685|Felis catus|feline|cats
9940|Ovis aries|sheep,ovine|
9796|Equus caballus|equine|horses
9986|Oryctolagus cuniculus|rabbit,rabbits|
10141|Cavia porcellus|guinea pig,guinea pigs|
10029|Cricetulus griseus|chinese hamster|
9544|Macaca mulatta|rhesus macaque,rhesus macaques,rhesus monkey,rhesus monkeys|macaque,macaques
9598|Pan troglodytes|chimpanzee,chimpanzees|
59729|Taeniopygia guttata|zebra finch,zebra finches|
8090|Oryzias latipes|medaka|
7719|Ciona intestinalis||ciona
7668|Strongylocentrotus purpuratus||
45351|Nematostella vectensis|nematostella|
79327|Schmidtea mediterranea||planarian,planarians
6238|Caenorhabditis briggsae||
7165|Anopheles gambiae||
7159|Aedes aegypti||
7460|Apis mellifera|honeybee,honeybees,honey bee,honey bees|
7091|Bombyx mori|silkworm|
7070|Tribolium castaneum|tribolium|
44689|Dictyostelium discoideum|dictyostelium|
5476|Candida albicans||
5207|Cryptococcus neoformans||
5141|Neurospora crassa|neurospora|
162425|Aspergillus nidulans||
746128|Aspergillus fumigatus||
28985|Kluyveromyces lactis||
3055|Chlamydomonas reinhardtii|chlamydomonas|
3218|Physcomitrella patens|physcomitrella,physcomitrium patens|
4081|Solanum lycopersicum|tomato|
4113|Solanum tuberosum|potato|
4097|Nicotiana tabacum|tobacco|
4100|Nicotiana benthamiana||
3847|Glycine max|soybean|
3880|Medicago truncatula||
4565|Triticum aestivum|wheat|
4513|Hordeum vulgare|barley|
5833|Plasmodium falciparum||
5821|Plasmodium berghei||
5811|Toxoplasma gondii|toxoplasma|
5691|Trypanosoma brucei||
5664|Leishmania major||
5911|Tetrahymena thermophila|tetrahymena|
1423|Bacillus subtilis||
1280|Staphylococcus aureus||
1313|Streptococcus pneumoniae||
1773|Mycobacterium tuberculosis||
287|Pseudomonas aeruginosa||
28901|Salmonella enterica|salmonella,salmonella typhimurium|
666|Vibrio cholerae||
210|Helicobacter pylori||
1639|Listeria monocytogenes||
155892|Caulobacter crescentus|caulobacter|
274|Thermus thermophilus||
"""


def _species(line: str) -> Species:
    taxon, latin, *lists = line.split("|")
    common, signs = (tuple(filter(None, names.split(","))) for names in lists)
    return Species(int(taxon), latin, common, signs)


SPECIES = {species.taxon: species for species in map(_species, _TABLE.splitlines())}

SPECIES_PHRASES: dict[Phrase, Species] = {
    tuple(re.findall("[a-z]+", name.lower())): species
    for species in SPECIES.values()
    for name in (species.latin, species.abbreviated, *species.common)
}
"""Each name of a species, as `tokens.words` gives it. Match the longest: "fission yeast" is not "yeast"."""

_STRAINS = {559292: YEAST, 284812: FISSION_YEAST, 83333: E_COLI, 511145: E_COLI, 39947: 4530, 224308: 1423}
_STRAINS |= {36329: 5833, 83332: 1773, 237561: 5476, 208964: 287, 352472: 44689}
_TYPED_ONLY = {"fly": FLY, "worm": 6239, "frog": 8355, "corn": 4577, "cat": 9685, "horse": 9796}
_TAXON_ID = re.compile(r"(?:(?:ncbi)?[ _]?(?:taxon|taxid|txid)[:_ ]*)?0*([1-9][0-9]{0,8})", re.I)


def species_taxon(taxon: int) -> int:
    """The species that a reference strain belongs to; any other id is its own.

    >>> species_taxon(559292), species_taxon(9606)
    (4932, 9606)
    """
    return _STRAINS.get(taxon, taxon)


def species_name(taxon: int) -> str:
    """
    >>> species_name(559292), species_name(12345)
    ('Saccharomyces cerevisiae', 'taxon:12345')
    """
    species = SPECIES.get(species_taxon(taxon))
    return species.latin if species else f"taxon:{taxon}"


def resolve_taxon(text: str) -> int:
    """The species' taxon id, from an id or a name.

    >>> [resolve_taxon(typed) for typed in ("NCBITaxon:9606", "Homo sapiens", "E.coli", "worm", "559292")]
    [9606, 9606, 562, 6239, 4932]
    """
    if match := _TAXON_ID.fullmatch(text.strip()):
        return species_taxon(int(match[1]))
    names = {" ".join(phrase): species.taxon for phrase, species in SPECIES_PHRASES.items()} | _TYPED_ONLY
    typed = " ".join(tokens.words(text))
    if typed in names:
        return names[typed]
    from difflib import get_close_matches

    close = dict.fromkeys(names[name] for name in get_close_matches(typed, names, cutoff=0.7))
    guesses = " or ".join(f"{species_name(taxon)} ({taxon})" for taxon in close)
    advice = f"did you mean {guesses}?" if close else "give its NCBI taxon id, such as 9606"
    raise UsageError(f"unknown species {text!r}; {advice}")


# A species named beside one of these words supplied a reagent or a technique.
_TOOL_AFTER = re.compile(
    r"(?:\w+ )?(?:anti|antibod|antiser|monoclonal|polyclonal|ig[gm]|ser(?:um|a) |hybrid|extract |secondary|hrp|alexa"
    r"|reticulocyte|germ |etch |mosaic |bl21|dh5|rosetta|op50|ht115|homolog|ortholog|counterpart|sperm dna|alpha )"
    r"|oocyte|ovary|disease|health|patholog"
)
_TOOL_BEFORE = re.compile(
    r"\b(?:anti|f[o]?etal|normal|recombinant|unlike|like|to|(?:expressed|produced|purified|transformed|conserved|as)"
    r" (?:in|from|into)|raised in) $"
)
_SUPPLIERS = frozenset({9986, 9913, 9823, 9940, 9796, 10141})
"""Rabbit, cattle and the like: in the body of an article they are mostly where a reagent came from."""
_SAMPLE = 6000
"""Characters of the body that are read, which keeps indexing quick."""


@cache
def _cues() -> dict[str, list[tuple[Phrase, int]]]:
    """Names and signs with their taxon, longest first, under their last word."""
    phrases = {phrase: species.taxon for phrase, species in SPECIES_PHRASES.items()}
    phrases |= {(sign,): species.taxon for species in SPECIES.values() for sign in species.signs}
    by_last: dict[str, list[tuple[Phrase, int]]] = {}
    for phrase in sorted(phrases, key=len, reverse=True):
        by_last.setdefault(phrase[-1], []).append((phrase, phrases[phrase]))
    return by_last


class _CueChunks(dict[str, str]):
    """The word that may end a cue in each run of non-space characters, or ""."""

    def __missing__(self, chunk: str) -> str:
        if len(self) > 200_000:
            self.clear()
        self[chunk] = cue = next(filter(_cues().__contains__, tokens.words(chunk)), "")
        return cue


_cue_in = _CueChunks()


def _named_in(text: str) -> Iterator[int]:
    chunks = text.split()
    for at in compress(count(), map(_cue_in.__getitem__, chunks)):
        cue = _cue_in[chunks[at]]
        head, _, tail = f" {tokens.spaced_words(chunks[at])}".partition(f" {cue} ")
        before = f" {tokens.spaced_words(' '.join(chunks[max(at - 3, 0) : at]))}{head[1:]}".rstrip()
        for phrase, taxon in _cues()[cue]:
            name = " " + " ".join(phrase)
            if f"{before} {cue}".endswith(name):
                after = tail + tokens.spaced_words(" ".join(chunks[at + 1 : at + 3]))
                if not (_TOOL_AFTER.match(after) or _TOOL_BEFORE.search(f"{before} {cue}"[: 1 - len(name)])):
                    yield taxon
                break


def _sample(texts: list[str], size: int) -> str:
    """The openings of the texts, which is where a paragraph says what it worked on."""
    texts = texts[:: len(texts) // 24 + 1]
    return " . ".join([text[: size // len(texts)].rpartition(" ")[0] for text in texts])


def species_of(article: Article) -> tuple[int, ...]:
    """The taxon ids of the species that the article studies, the main one first; empty if it names none."""
    front, methods, findings = [], [], []
    for paragraph in article.paragraphs:
        if paragraph.kind == "abstract":
            front.append(paragraph.text)
        elif paragraph.kind in ("body", "caption") and paragraph.section not in ("introduction", "discussion"):
            (methods if paragraph.section == "methods" else findings).append(paragraph.text)
    scores: dict[int, float] = {}
    for text, weight in (
        (article.title, 5),
        (" ".join(front)[:2000], 2),
        (_sample(methods, _SAMPLE // 2), 1.5),
        (_sample(findings, _SAMPLE // 2), 1),
    ):
        for taxon in _named_in(text):
            scores[taxon] = scores.get(taxon, 0) + (weight / 3 if weight < 2 and taxon in _SUPPLIERS else weight)
    if FISSION_YEAST in scores and scores.get(YEAST, 0) <= scores[FISSION_YEAST]:
        scores.pop(YEAST, None)  # there, plain "yeast" is the fission yeast
    if E_COLI in scores:
        scores[E_COLI] /= 2  # every laboratory clones in it
    ranked = sorted(scores, key=lambda taxon: -scores[taxon])
    return tuple(taxon for taxon in ranked if taxon == ranked[0] or scores[taxon] >= max(3, scores[ranked[0]] / 3))
