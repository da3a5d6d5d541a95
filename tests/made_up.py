"""Made-up articles for tests."""

from xml.sax.saxutils import escape

from biopassage.text.article import Article, Paragraph
from biopassage.text.sentences import sentence_spans


def paragraph(text, kind="body", section="results", **more):
    return Paragraph(text, kind, section, sentence_spans(text), **more)


def article(name, *paragraphs, **fields):
    made = [paragraph(each) if isinstance(each, str) else each for each in paragraphs]
    return Article(paragraphs=made, source=f"{name}.xml", name=name, **fields)


def write_jats(path, *body, title="A made-up article", abstract="We studied something.", **ids):
    """`ids` are pmid, pmc or doi. With no `body` it is an abstract."""
    named = "".join(f'<article-id pub-id-type="{kind}">{value}</article-id>' for kind, value in ids.items())
    results = "".join(f"<p>{escape(text)}</p>" for text in body)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        f"<article><front><article-meta>{named}<title-group><article-title>{escape(title)}</article-title>"
        f"</title-group><abstract><p>{escape(abstract)}</p></abstract></article-meta></front>"
        + (f"<body><sec><title>Results</title>{results}</sec></body>" if body else "")
        + "</article>",
        encoding="utf-8",
    )
    return path
