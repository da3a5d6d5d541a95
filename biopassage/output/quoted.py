"""Accepted annotations with their quotes, as TSV and BioC. Each comes with the rules that it breaks, if any."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

from biopassage.curation.annotation import Decision
from biopassage.curation.decisions import Decisions
from biopassage.output.rows import tsv_lines

Checked = tuple[Decision, str]

_OF_ANNOTATION = (
    *("article", "reference", "title", "protein", "gene", "taxon"),
    *("negated", "relation", "term", "term_name", "evidence_code", "with_from"),
)
_OF_QUOTE = ("section", "label", "paragraph", "start", "end", "text")


def tsv_of(checked: Iterable[Checked], assigned_by: str) -> Iterator[str]:
    """A row for each quote."""
    header = ("decision", *_OF_ANNOTATION, *_OF_QUOTE, "note", "decided", "assigned_by", "problems")
    rows = (
        [
            decision.id,
            *(_cell(getattr(decision.annotation, field)) for field in _OF_ANNOTATION),
            *(getattr(quote, field) for field in _OF_QUOTE),
            *(decision.annotation.note, decision.decided, assigned_by, problems),
        ]
        for decision, problems in checked
        for quote in decision.annotation.quotes
    )
    return tsv_lines(header, rows)


def _cell(value: object) -> object:
    return "NOT" * value if isinstance(value, bool) else value


def write_quotes_bioc(checked: list[Checked], decisions: Decisions, file: BinaryIO) -> None:
    """Each article whole, from the decisions file's own copy, with an annotation for each quote."""
    from biopassage.output.bioc import Marked, write_marked  # the one format that needs lxml

    problems = {decision.id: why for decision, why in checked}
    marked = (
        (
            article,
            [
                Marked(quote.paragraph, quote.start, quote.end, quote.text, _infons(each, problems[each.id]))
                for each in group
                for quote in each.annotation.quotes
            ],
        )
        for article, group in decisions.by_article(decision for decision, _ in checked)
    )
    # What the input file had may be somebody's unreviewed suggestions.
    write_marked(marked, file, keep_annotations=False)


def _infons(decision: Decision, problems: str) -> dict[str, object]:
    """Named as in the BC4GO and PSI-MI corpora, so that whatever reads those reads these."""
    made = decision.annotation
    infons: dict[str, object] = {"type": "ExperimentalMethod", "PSIMI": made.term.removeprefix("MI:")}
    if not made.is_method:
        # Those corpora have no NOT, so their readers would take a `go-term` for a positive label.
        term = {"not-go-term" if made.negated else "go-term": f"{made.term_name}|{made.term}"}
        infons = {"type": "GOA", **term, "relation": made.relation, "goevidence": made.evidence_code}
    return infons | {
        "gene": f"{made.protein}({made.gene})" if made.gene else made.protein,
        "taxon": made.taxon,
        "with-from": "|".join(made.with_from),
        "reference": made.reference,
        "note": made.note,
        "decision": decision.id,
        "decided": decision.decided,
        "problems": problems,
    }
