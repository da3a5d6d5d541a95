"""What the system reads of an article, and the features that Naive Bayes gets. Training uses the same code."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from biopassage.model.folders import Model
from biopassage.query.go_paper.naive_bayes import Floats
from biopassage.query.rows import Passage, Reason
from biopassage.text.analysed import AnalysedArticle, AnalysedParagraph
from biopassage.text.article import Kind
from biopassage.vocab.ontology import Term
from biopassage.vocab.proteins import Mention, Protein
from biopassage.vocab.standard import standardise

KINDS: tuple[Kind, ...] = ("abstract", "body", "caption", "table_caption")
"""The paper keeps the abstract and the main body."""

NUMERIC_FEATURES = ("protein matches", "term matches", "length", "least distance", "mean distance", "term score")


class Match(NamedTuple):
    """An Informative Term or a GO term's name in a paragraph's tokens."""

    text: str
    first: int
    stop: int
    weight: float


def searched_paragraphs(
    article: AnalysedArticle, protein: Protein | None
) -> list[tuple[AnalysedParagraph, list[Mention]]]:
    """The paragraphs that mention the protein, with its mentions; all of them if there is no protein."""
    mentions = protein.mentions(article) if protein else {}
    kept = (each for each in article.paragraphs if each.kind in KINDS and (protein is None or each.number in mentions))
    return [(paragraph, mentions.get(paragraph.number, [])) for paragraph in kept]


def unigrams(model: Model, paragraph: AnalysedParagraph) -> list[str]:
    return [unit.name for unit in standardise(model, paragraph.stems)]


def numeric_features(
    mentions: Sequence[Mention], places: NDArray[np.int64], belongs: NDArray[np.bool_], term_scores: Floats
) -> Floats:
    """`NUMERIC_FEATURES` of one paragraph for several GO terms at once, a row each.

    `places` has the first and stop token of each match, and `belongs[term, match]` says whose it is. Every term has
    a match. A distance is the number of words between a match and a mention.
    """
    firsts, stops = places.T
    protein = np.array([(mention.first, mention.stop) for mention in mentions])
    distances = np.maximum(np.maximum(firsts[:, None] - protein[:, 1], protein[:, 0] - stops[:, None]), 0)
    matches = belongs.sum(1)
    start = np.minimum(np.where(belongs, firsts, np.inf).min(1), protein[:, 0].min())
    end = np.maximum(np.where(belongs, stops, 0).max(1), protein[:, 1].max())
    least = np.where(belongs, distances.min(1), np.inf).min(1)
    mean = belongs @ distances.mean(1) / matches
    return np.column_stack([np.full(len(belongs), len(mentions)), matches, end - start, least, mean, term_scores])


def whole_paragraph(
    paragraph: AnalysedParagraph,
    mentions: Iterable[Mention],
    matches: Iterable[Match],
    protein: Protein | None,
    term: Term,
    score: float,
) -> Passage:
    """The row for a paragraph. A term that occurs again weighs nothing there, so the weights add up to the sum."""
    why = [Reason("protein", mention.alias, mention.start, mention.end, 0.0) for mention in mentions]
    seen = set()
    for text, first, stop, weight in sorted(matches, key=lambda match: (match.first, match.stop, match.text)):
        why.append(Reason("term", text, *paragraph.span_of(first, stop), 0.0 if text in seen else float(weight)))
        seen.add(text)
    return Passage(
        paragraph=paragraph.number,
        start=0,
        end=len(paragraph.text),
        score=score,
        protein=protein.label if protein else "",
        term=term.id,
        term_name=term.name,
        why=tuple(sorted(why, key=lambda reason: reason.start)),
    )
