"""A line for each species: taxon id, Latin name, other names, and words that point to it."""

TABLE = """\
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
