"""Reviewing a store's suggestions. The page's API is a thin twin of this class."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from biopassage.curation.annotation import Annotation, Decision, Verdict
from biopassage.curation.cards import Card, decision_on, reasons_of
from biopassage.curation.decisions import Conflict, Decisions
from biopassage.curation.drafts import as_corrected, drafted, in_article
from biopassage.curation.genes import taxon_number
from biopassage.curation.known import KnownAnnotations
from biopassage.curation.quotes import joined, placed
from biopassage.curation.rules import problems_of
from biopassage.curation.tidying import ontology_of, tidied
from biopassage.curation.vocabulary import relations_for
from biopassage.engines.base import Engine, Store
from biopassage.errors import UsageError
from biopassage.model.folders import Model
from biopassage.progress import SILENT, Progress
from biopassage.query.answer import Answer
from biopassage.query.rows import Hit
from biopassage.text.analysed import AnalysedArticle
from biopassage.text.article import Article
from biopassage.vocab.proteins import Protein, resolve_protein
from biopassage.vocab.species import resolve_taxon, species_name


class Review:
    """Made by `Corpus.review`."""

    def __init__(
        self,
        model: Model,
        store: Store,
        decisions: Path | str | None = None,
        gaf: Iterable[Path | str] = (),
        progress: Progress = SILENT,
    ) -> None:
        self.decisions = Decisions(decisions)
        self.decisions.get(0)  # a wrong file is refused now, not at the first decision
        self._model, self._store = model, store
        self._known = KnownAnnotations(model, gaf, progress)

    def cards(self, answer: Answer) -> list[Card]:
        """A card for each row: the annotation that it proposes, or what the curator has made of that."""
        query, everything = answer.query, self.decisions.all()
        ids = dict.fromkeys(hit.article for hit in answer)
        articles = {article.id: AnalysedArticle(article) for article in self._store.articles(ids)}
        decided = {name: _about(each.article, everything) for name, each in articles.items()}
        taxon = resolve_taxon(query.taxon) if query.taxon.strip() else None

        @cache
        def protein(name: str) -> Protein | None:
            with suppress(UsageError):
                return resolve_protein(self._model, name, query.aliases, query.taxon) if name else None
            return None

        cards = []
        for hit in answer:
            if hit.article not in articles or not _is_in(hit, articles[hit.article].article):
                continue  # the article was removed or replaced since the query ran
            analysed, earlier = articles[hit.article], decided[hit.article]
            draft = drafted(hit, analysed, protein(query.protein or hit.protein), taxon)
            decision = decision_on(draft.suggestion, earlier) if draft.suggestion else None
            card = self.card(decision, analysed.article) if decision else self.check(as_corrected(draft, earlier))
            why = reasons_of(hit, analysed.article)
            cards.append(replace(card, score=hit.score, flags=hit.flags, mentions=hit.mentions, why=why))
        return cards

    def card(self, decision: Decision, article: Article | None = None) -> Card:
        """With `article`, the quotes are placed in that version of it, where it has them."""
        annotation = decision.annotation
        if article:
            quotes = tuple(placed(quote, article) or quote for quote in annotation.quotes)
            annotation = replace(annotation, article=article.id, quotes=quotes)
        card = self._card(annotation)
        return replace(card, verdict=decision.verdict, decision=decision.id, revision=decision.revision)

    def decided_in(self, article: Article) -> list[Card]:
        return [self.card(decision, article) for decision in _about(article, self.decisions.all())]

    def blank(self, article: Article) -> Annotation:
        """The start of an annotation that was not suggested."""
        return as_corrected(in_article(Annotation(article=""), article), _about(article, self.decisions.all()))

    def check(self, annotation: Annotation) -> Card:
        """The annotation as it would be saved, with the rules that it breaks."""
        return self._card(tidied(self._model, annotation))

    def decide(self, annotation: Annotation, verdict: Verdict = "accepted", revision: int | None = None) -> Card:
        """Save a new decision, or with its `revision`, change one. Breaking a rule stops its export, not its saving."""
        annotation = tidied(self._model, annotation)
        if not (annotation.term_name and annotation.quotes):
            fields = ("quotes", "term")
            raise UsageError(next(p.message for p in problems_of(self._model, annotation) if p.field in fields))
        versions = [self.indexed(annotation.article)]
        if revision is not None:
            before = next((each for each in self.decisions.all() if each.revision == revision), None)
            if before is None:
                raise Conflict
            versions = [each for each in versions if each and before.annotation.is_about(each)]
            versions.append(self.decisions.article(before))
        for article in filter(None, versions if any(versions) else [self.article(annotation.article)]):
            quotes = [found for quote in annotation.quotes if (found := placed(quote, article))]
            if len(quotes) == len(annotation.quotes):
                annotation = replace(in_article(annotation, article), quotes=joined(quotes, article))
                return self.card(self.decisions.put(verdict, annotation, article, revision), versions[0])
        raise UsageError("a quote is not in the article as it is now indexed; choose the sentences again")

    def indexed(self, name: str) -> Article | None:
        if isinstance(self._store, Engine) and not self._store.exists():
            return None
        records = self._store.named(name)
        ids = [record.id for record in records if record.id == name or len(records) == 1]
        return next(self._store.articles(ids), None)

    def article(self, name: str) -> Article:
        """From the index, else the copy that the decisions file keeps."""
        if article := self.indexed(name):
            return article
        for decision in reversed(self.decisions.all()):
            if name in (decision.annotation.article, *decision.annotation.public_ids):
                return self.decisions.article(decision)
        raise UsageError(f"{name}: article not indexed")

    def _card(self, annotation: Annotation) -> Card:
        ontology = ontology_of(self._model, annotation.term)
        term = None if annotation.is_method else ontology.get(annotation.term)
        taxon = taxon_number(annotation.taxon)
        return Card(
            annotation=annotation,
            species=species_name(taxon) if taxon else "",
            branch=term.branch if term else "",
            relations=relations_for(ontology, term) if term else (),
            problems=tuple(problems_of(self._model, annotation)),
            known=self._known.closest(annotation) if term else None,
        )


def _about(article: Article, decisions: list[Decision]) -> list[Decision]:
    return [decision for decision in decisions if decision.annotation.is_about(article)]


def _is_in(hit: Hit, article: Article) -> bool:
    paragraphs = article.paragraphs[hit.paragraph : hit.paragraph + 1]
    return [paragraph.text[hit.start : hit.end] for paragraph in paragraphs] == [hit.text]
