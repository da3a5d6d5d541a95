"""Words that papers use where GO uses another."""

from functools import cache

from biopassage.text import tokens
from biopassage.vocab.word_roots import roots

STRENGTH = 0.75
"""How far a paraphrase counts as the word itself."""

# GO's word, then the papers'.
_PARAPHRASES = """
catabolic: degradation breakdown turnover decay proteolysis; biosynthetic: production biogenesis;
metabolic: biosynthesis degradation catabolism; assembly: formation biogenesis; biogenesis: assembly formation;
organization: assembly formation architecture morphology integrity remodeling structure; formation: assembly;
morphogenesis: morphology shape formation; development: formation morphogenesis; disassembly: depolymerization;
import: uptake influx entry; export: efflux; secretion: release exocytosis; release: secretion efflux;
transport: trafficking uptake translocation efflux influx delivery; transmembrane: transport uptake channel;
localization: recruitment targeting mislocalization distribution translocation; targeting: sorting recruitment;
endocytosis: internalization; internalization: endocytosis; exocytosis: secretion release;
binding: interaction association affinity; homodimerization: homodimer dimer dimerization;
heterodimerization: heterodimer; homooligomerization: oligomer oligomerization tetramer multimer;
stabilization: destabilize; destabilization: stability degradation; maintenance: degeneration integrity;
dephosphorylation: phosphatase; phosphorylation: kinase phospho; ubiquitination: ubiquitin polyubiquitination;
deacetylation: deacetylase; methylation: methyltransferase; acetylation: acetyltransferase;
endopeptidase: protease proteinase; peptidase: protease proteinase; proteolysis: cleavage protease;
hydrolysis: atpase hydrolase; proliferation: brdu ki67; apoptotic: caspase tunel death; death: apoptosis lethality;
migration: motility; motility: migration; adhesion: attachment; extension: outgrowth elongation; elongation: length;
growth: size; differentiation: fate; lifespan: longevity aging ageing; starvation: deprivation deficiency limitation
fasting starved; deprivation: starvation drought deficit; salt: nacl salinity; cold: chilling freezing;
heat: thermotolerance; hypoxia: hypoxic; oxidative: ros h2o2 paraquat peroxide; peroxide: h2o2; hydrogen: h2o2;
ethanol: alcohol; defense: resistance immunity susceptibility; immune: antimicrobial; bacterium: pseudomonas;
insect: herbivore aphid; perception: sensing sensation; detection: sensing; sound: hearing auditory;
smell: olfactory odor odorant; taste: gustatory; visual: vision; pain: nociception; feeding: intake appetite;
locomotory: movement walking crawling; rhythm: clock rhythmicity; transmission: neurotransmission;
projection: neurite protrusion; body: soma; cytosol: cytoplasm; cytoplasm: cytosol; chloroplast: plastid;
vacuole: tonoplast; extracellular: secreted; triglyceride: triacylglycerol; proton: ph; chloride: cl;
ion: calcium sodium potassium chloride zinc iron copper; replication: duplication; segregation: missegregation
disjunction nondisjunction; orientation: misorientation; polarity: asymmetry asymmetric; folding: chaperone;
splicing: exon; spliceosome: splicing; transcription: transactivation; expression: transcription;
fertilization: fertility; spermatogenesis: sperm spermatid spermatocyte; oogenesis: oocyte
"""


@cache
def paraphrases() -> list[tuple[str, str]]:
    """Pairs of roots: GO's, and one that may stand for it."""
    groups = (roots(tokens.stems(group)) for group in _PARAPHRASES.split(";"))
    return [(group[0], other) for group in groups for other in group[1:]]
