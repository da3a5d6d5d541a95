<?xml version="1.0" encoding="UTF-8"?>
<!-- A made-up article: none of these experiments took place. -->
<article article-type="research-article">
  <front>
    <journal-meta><journal-title-group><journal-title>Made-up Examples</journal-title></journal-title-group></journal-meta>
    <article-meta>
      <title-group><article-title>CDC42 orders the actin cytoskeleton of spreading human cells (a made-up example)</article-title></title-group>
      <pub-date pub-type="epub"><year>2024</year></pub-date>
      <abstract><p>A cell that lands on a matrix must decide where to push first. We asked how human HeLa cells make that choice. We find that the small GTPase CDC42 gathers at the plasma membrane, binds the kinase PAK1, and is needed for the filopodia that lead spreading.</p></abstract>
    </article-meta>
  </front>
  <body>
    <sec sec-type="intro">
      <title>Introduction</title>
      <p>Rho-family GTPases have long been linked to cell shape, and Cdc42 was previously reported to influence the actin cytoskeleton of crawling cells [<xref ref-type="bibr" rid="r1">1</xref>]. Whether it acts in the first minutes of spreading is unknown.</p>
    </sec>
    <sec sec-type="results">
      <title>Results</title>
      <sec>
        <title>Loss of CDC42 disorders actin filaments</title>
        <p>We depleted CDC42 from HeLa cells with two independent siRNAs and replated the cells on fibronectin. In CDC42-depleted cells, phalloidin staining revealed a disorganized actin cytoskeleton, with short, randomly oriented filaments in place of parallel bundles (<xref ref-type="fig" rid="f1">Figure 1A</xref>). Filopodia fell from 31 to 6 per cell (p &lt; 0.001). An siRNA-resistant CDC42 restored both bundles and filopodia, whereas the inactive T17N mutant did not (<xref ref-type="fig" rid="f1">Figure 1B</xref>).</p>
        <fig id="f1">
          <label>Figure 1</label>
          <caption><title>CDC42 is required for actin organization.</title><p>(A) F-actin in control and CDC42 siRNA cells, 20 min after plating. (B) Filopodia per cell; n = 60. Scale bar, 10 μm.</p></caption>
        </fig>
      </sec>
      <sec>
        <title>CDC42 gathers at the cell edge</title>
        <p>To see where the protein acts, we imaged living cells that expressed GFP-CDC42 at a low level. GFP-CDC42 localized to the plasma membrane and was brightest at the base of new filopodia (Figure 2A). It was not detected in the nucleus.</p>
      </sec>
      <sec>
        <title>CDC42 binds PAK1</title>
        <p>We next looked for partners at the edge. Endogenous PAK1 was co-immunoprecipitated from spreading cells by an anti-CDC42 antibody, but not by control IgG (Figure 3A). The precipitate held most PAK1 at 10 min after plating.</p>
        <p>To test whether the binding is direct, we performed a GST pull-down assay with purified proteins. GST-CDC42 loaded with GTPγS retained PAK1 on glutathione beads, whereas GST alone did not (Figure 3B). Purified CDC42 also hydrolysed GTP in vitro, and PAK1 slowed this GTPase activity by half (Figure 3C).</p>
      </sec>
    </sec>
    <sec sec-type="discussion">
      <title>Discussion</title>
      <p>Our results place CDC42 at the start of spreading. It may also steer the microtubules that arrive later, which we have not tested.</p>
    </sec>
    <sec sec-type="methods">
      <title>Materials and methods</title>
      <sec>
        <title>Cell culture</title>
        <p>HeLa cells were grown at 37 °C, transfected with 20 nM siRNA, and incubated for 2h in serum-free medium before plating. Proteins were expressed in <italic>E. coli</italic>.</p>
      </sec>
    </sec>
  </body>
  <back><ref-list><ref id="r1"><mixed-citation>An imaginary review of Rho GTPases and rapamycin.</mixed-citation></ref></ref-list></back>
</article>
