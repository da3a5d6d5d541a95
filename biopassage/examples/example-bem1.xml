<?xml version="1.0" encoding="UTF-8"?>
<!-- A made-up article: none of these experiments took place. -->
<collection>
  <source>Made-up Examples</source>
  <date>20240101</date>
  <key>pmc.key</key>
  <document>
    <id>example-bem1</id>
    <passage>
      <infon key="type">front</infon>
      <infon key="year">2018</infon>
      <infon key="journal-title">Made-up Examples</infon>
      <offset>0</offset>
      <text>Bem1 links Cdc24 to Cdc42 at the yeast bud site (a made-up example)</text>
    </passage>
    <passage>
      <infon key="type">abstract</infon>
      <offset>68</offset>
      <text>Budding yeast grows one bud at a time. We show that the scaffold Bem1 binds both Cdc42p and its activator Cdc24 in Saccharomyces cerevisiae, and that cells without it lose their polarity.</text>
    </passage>
    <passage>
      <infon key="type">title_1</infon>
      <offset>256</offset>
      <text>Results</text>
    </passage>
    <passage>
      <infon key="type">title_2</infon>
      <offset>264</offset>
      <text>A screen for partners of Bem1</text>
    </passage>
    <passage>
      <infon key="type">paragraph</infon>
      <offset>294</offset>
      <text>To find proteins that interact with Bem1, we carried out a yeast two-hybrid screen with Bem1 as bait. Eleven prey clones grew without histidine and turned on the lacZ reporter. Seven of them encoded Cdc24 and two encoded Cdc42p (Figure 1A). Both genes are essential, so we studied them further with temperature-sensitive alleles.</text>
    </passage>
    <passage>
      <infon key="type">paragraph</infon>
      <offset>624</offset>
      <text>We then tested the interaction at native levels. Cdc24-HA co-immunoprecipitated with FLAG-tagged Bem1 on anti-FLAG beads, but not from an untagged strain (Figure 1B).</text>
    </passage>
    <passage>
      <infon key="type">title_2</infon>
      <offset>791</offset>
      <text>Polarity needs Bem1</text>
    </passage>
    <passage>
      <infon key="type">paragraph</infon>
      <offset>811</offset>
      <text>Most bem1Δ cells were large, round and unbudded, and their actin patches lay scattered over the whole cortex (Figure 2). Bem1-GFP localized to the incipient bud site and later to the bud tip.</text>
    </passage>
    <passage>
      <infon key="type">fig_caption</infon>
      <infon key="label">Figure 2</infon>
      <offset>1003</offset>
      <text>Actin patches in wild-type and bem1Δ cells, stained with phalloidin.</text>
    </passage>
    <passage>
      <infon key="type">title_1</infon>
      <offset>1072</offset>
      <text>Materials and Methods</text>
    </passage>
    <passage>
      <infon key="type">paragraph</infon>
      <offset>1094</offset>
      <text>Strains were derived from W303 and grown in YPD at 25 °C.</text>
    </passage>
  </document>
</collection>
