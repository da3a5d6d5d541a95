<?xml version="1.0" encoding="UTF-8"?>
<!-- A made-up article: none of these experiments took place. -->
<article article-type="research-article">
  <front>
    <journal-meta><journal-title-group><journal-title>Made-up Examples</journal-title></journal-title-group></journal-meta>
    <article-meta>
      <title-group><article-title>mTOR holds back autophagy in the liver of fed mice (a made-up example)</article-title></title-group>
      <pub-date pub-type="epub"><year>2021</year></pub-date>
      <abstract><p>The liver digests part of itself between meals. We show in mice that the kinase mTOR stops this within an hour of feeding, by phosphorylating ULK1.</p></abstract>
    </article-meta>
  </front>
  <body>
    <sec>
      <title>Results</title>
      <sec>
        <title>Inhibiting mTOR frees autophagy</title>
        <p>Fed mice received one dose of rapamycin or of vehicle. Rapamycin tripled the number of LC3 puncta per hepatocyte within an hour (Figure 1A). Deleting <italic>Mtor</italic> in the liver likewise increased autophagy, as shown by more autophagosomes and less p62 (Figure 1B). Thus mTOR suppresses autophagy after a meal.</p>
      </sec>
      <sec>
        <title>mTOR phosphorylates ULK1 at lysosomes</title>
        <p>In an in vitro kinase assay, purified mTOR phosphorylated ULK1, whereas kinase-dead mTOR did not (Figure 2A). By immunofluorescence, mTOR colocalized with the lysosome marker LAMP2 in fed but not in fasted mice (Figure 2B).</p>
      </sec>
    </sec>
    <sec>
      <title>Methods</title>
      <p>C57BL/6 mice were fasted overnight and then refed. Rapamycin was dissolved in ethanol and injected at 2 mg/kg.</p>
    </sec>
  </body>
</article>
