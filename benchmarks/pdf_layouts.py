"""Sets an article in page layouts that the publishers' sample PDFs lack, with Typst, for pdf_accuracy.py."""

import json
import re

import typst

_JOURNAL = """
#set page(columns: {columns}, margin: (x: 45pt, y: 65pt), header: text(7pt)[Made-up Reports #h(1fr) #year],
  footer: context text(7pt)[#doi #h(1fr) #counter(page).display()])
#set columns(gutter: 12pt)
#set text({size}pt, hyphenate: true)
#set par(justify: true, first-line-indent: 1em, spacing: 0.5em, leading: 0.5em)
#let front(body) = place(top, float: true, scope: "parent", body)
#let legend(label, body) = text({size}pt - 1.5pt, par(first-line-indent: 0pt)[*#label.* #body])
#let lettering = grid(columns: (1fr,) * 4, row-gutter: 25pt, ..("WT", "mutant", "0.5", "kDa").map(text.with(7pt)) * 3)
#let drawing(label, body, wide) = place(auto, float: true, scope: if wide {{ "parent" }} else {{ "column" }})[
  #lettering #v(8pt) #legend(label, body)]
#let reference(body) = text({size}pt - 2pt, par(hanging-indent: 1em, first-line-indent: 0pt, body))
"""
_PREPRINT = """
#set page(paper: "us-letter", margin: 72pt, numbering: "1",
  header: text(8pt)[preprint doi: #doi; this version posted May 5, #year. It has not been reviewed.])
#set text(12pt, hyphenate: false)
#set par(leading: 1.35em, spacing: 1.35em, first-line-indent: (amount: 3em, all: true))
#set par.line(numbering: "1")
#show heading: it => par(first-line-indent: 0pt,
  text(12pt, if it.level == 1 { strong(it.body) } else { emph(it.body) }))
#show heading: set text(weight: "regular")
#let front(body) = body + pagebreak()
#let drawing(label, body, wide) = par(first-line-indent: 0pt)[*#label.* #body]
#let reference(body) = par(hanging-indent: 2em, first-line-indent: 0pt, body)
"""
LAYOUTS = {
    "two columns": _JOURNAL.format(columns=2, size=9.5),
    "three columns": _JOURNAL.format(columns=3, size=8.5),
    "numbered preprint": _PREPRINT,
}


def set_in_type(article, layout):
    def quoted(text):
        return json.dumps(" ".join(text.split()), ensure_ascii=False)

    def of_kind(*kinds):
        return [paragraph for paragraph in article.paragraphs if paragraph.kind in kinds]

    abstract = "\n\n".join(f"#par({quoted(paragraph.text)})" for paragraph in of_kind("abstract"))
    source = [
        f"#let (doi, year) = ({quoted(article.doi)}, {quoted(str(article.year))})",
        LAYOUTS[layout],
        f"#front[#text(16pt, hyphenate: false, {quoted(article.title)})",
        f"A. Author and B. Author\n= Abstract\n{abstract}]",
    ]
    legends = []
    for number, paragraph in enumerate(of_kind("heading", "body", "caption", "table_caption")):
        text = quoted(paragraph.text)
        if paragraph.kind == "heading" and paragraph.section != "abstract":
            source.append(f"#heading(level: {len(paragraph.headings) + 1}, {text})")
        elif paragraph.kind == "body":
            source.append(f"#par({text})")
        elif "caption" in paragraph.kind:
            label = re.match(r"(?:Figure|Table) \d+|", paragraph.label)[0] or "Figure 9"
            wide = "true" if number % 2 or len(text) > 900 else "false"
            (legends if "preprint" in layout else source).append(f"#drawing({quoted(label)}, {text}, {wide})")
    source += ["= References", *(f"#reference({quoted(paragraph.text)})" for paragraph in of_kind("reference")[1:])]
    source += ["= Figure legends", *legends] if legends else []
    return typst.compile("\n\n".join(source).encode(), ignore_system_fonts=True)
