"""Queries that a gold article does not support. Its curator annotated all that it shows, so these can be made up."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from biopassage.model.folders import Model
from biopassage.query.go_evidence.reading import Reader
from biopassage.text.analysed import AnalysedArticle
from biopassage.training.go_gold import GoldArticle
from biopassage.vocab.proteins import proteins_named, resolve_protein

_DRAWN = 25
"""The likest of this many random terms is one that the article may well talk about."""


class Unsupported(NamedTuple):
    names: tuple[str, ...]
    """The protein's."""
    term: str
    is_term_absent: bool
    """Whether the article shows the term for no protein at all."""


def unsupported_queries(model: Model, reader: Reader, gold: GoldArticle, terms: Sequence[str]) -> Iterator[Unsupported]:
    """For each gold query: its protein with a random one of `terms`, with a like one, and its term with a bystander."""
    random, ontology = Random(gold.id), reader.ontology
    shown = {each.term for each in gold.annotations}
    shown |= {
        each
        for term in shown
        for each in ontology.related(term, "regulates", "positively_regulates", "negatively_regulates")
    }
    implied = shown.union(*map(ontology.ancestors, shown))
    others = [term for term in terms if term not in implied and shown.isdisjoint(ontology.ancestors(term))]
    bystanders = _bystanders(model, gold, random)
    for gene, term in gold.evidence():
        if others:
            drawn, direction = random.choices(others, k=_DRAWN), reader.wording(term).direction
            yield Unsupported(gene.names, random.choice(others), True)
            yield Unsupported(gene.names, max(drawn, key=lambda each: reader.wording(each).direction @ direction), True)
        if bystanders:
            yield Unsupported((random.choice(bystanders),), term, False)


def _bystanders(model: Model, gold: GoldArticle, random: Random) -> list[str]:
    """Proteins that the article names and that have no annotation."""
    article = AnalysedArticle(gold.article)
    annotated = {
        (number, offset)
        for gene in gold.terms()
        for protein in [resolve_protein(model, gene.names[0], gene.names[1:], "")]
        for number, mentions in (protein.approximated() or protein).mentions(article).items()
        for mention in mentions
        for offset in range(mention.start, mention.end)
    }
    prose = [each.number for each in article.paragraphs if each.kind == "body" and each.section != "methods"]
    named = [
        (number, each)
        for number in random.sample(prose, min(len(prose), 8))
        for each in proteins_named(model, article, number)
    ]
    overlapping = {
        each.text for number, each in named if any((number, at) in annotated for at in range(each.start, each.end))
    }
    return sorted({each.text for _, each in named if each.gene and each.text == each.gene.symbol} - overlapping)
